// A record of over two words travels as the address of a copy, as it does on
// AArch64, and not on the stack.
#include "fuzz/faults/Fault.h"

using namespace llvm;

namespace abismith {

static void dropByVal(Classified &C) {
  C.forEach([](ValueType Value, Passing &How) {
    if (How.Is == Passing::ByVal && Value.Abi->Size > 16)
      How.Is = Passing::ByAddress;
  });
}

extern const Fault NoByval = {.Only = Triple::x86_64, .Misclassify = dropByVal};

} // namespace abismith
