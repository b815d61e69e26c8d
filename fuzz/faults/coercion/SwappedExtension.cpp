// A narrow unsigned integer is sign-extended, since its LLVM type has no sign
// to go by.
#include "fuzz/faults/Fault.h"

using namespace llvm;

namespace abismith {

static void extendSigns(Classified &C) {
  C.forEach([](ValueType Value, Passing &How) {
    if (How.Is == Passing::Extend && Value.Abi->Is == AbiType::Integer)
      How.Signed = true;
  });
}

extern const Fault SwappedExtension = {.Only = Triple::x86_64,
                                       .Misclassify = extendSigns};

} // namespace abismith
