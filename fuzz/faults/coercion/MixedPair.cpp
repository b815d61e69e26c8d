// Of a floating-point eightbyte and an integer one after it, only the first
// travels.
#include "fuzz/faults/Fault.h"

#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace abismith {

static void dropInteger(Classified &C) {
  C.forEach([](ValueType, Passing &How) {
    auto *Pair = dyn_cast_if_present<StructType>(How.Coerced);
    if (Pair && Pair->getNumElements() == 2 &&
        Pair->getElementType(0)->isFPOrFPVectorTy() &&
        Pair->getElementType(1)->isIntegerTy())
      How.Coerced = Pair->getElementType(0);
  });
}

extern const Fault MixedPair = {.Only = Triple::x86_64,
                                .Misclassify = dropInteger};

} // namespace abismith
