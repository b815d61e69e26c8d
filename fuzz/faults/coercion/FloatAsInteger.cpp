// A record of four bytes goes in an integer register, even if it holds a
// `float`.
#include "fuzz/faults/Fault.h"

#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace abismith {

static void useIntegers(Classified &C) {
  C.forEach([](ValueType Value, Passing &How) {
    if (How.isDirect() && Value.Abi->Is == AbiType::Record &&
        Value.Abi->Size == 4 && !How.Coerced->isIntegerTy())
      How = Passing::direct(Type::getInt32Ty(Value.IR->getContext()));
  });
}

extern const Fault FloatAsInteger = {.Misclassify = useIntegers};

} // namespace abismith
