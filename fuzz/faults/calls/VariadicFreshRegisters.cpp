// The arguments for an ellipsis are classified as if the named ones had taken
// no registers.
#include "fuzz/faults/Fault.h"

using namespace llvm;

namespace abismith {

static void classifyExtrasApart(Classified &C) {
  Signature Extras = C.Sig;
  Extras.Arguments.erase(Extras.Arguments.begin(),
                         Extras.Arguments.begin() + C.Sig.NumFixed);
  Extras.NumFixed = 0;
  copy(C.classify(Extras).Arguments, C.Arguments.begin() + C.Sig.NumFixed);
}

extern const Fault VariadicFreshRegisters = {
    .Only = Triple::x86_64, .Misclassify = classifyExtrasApart};

} // namespace abismith
