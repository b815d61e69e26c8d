// An over-aligned argument on the stack is aligned to a word only.
#include "fuzz/faults/Fault.h"

using namespace llvm;

namespace abismith {

static void alignToWords(Classified &C) {
  for (Passing &How : C.Arguments)
    if (How.Is == Passing::ByVal)
      How.Alignment = Align(8);
}

extern const Fault ByvalAlignment = {.Only = Triple::x86_64,
                                     .Misclassify = alignToWords};

} // namespace abismith
