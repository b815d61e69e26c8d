// The low half of a register pair is not widened to eight bytes, so the high
// half is looked for right behind a short first field.
#include "fuzz/faults/Fault.h"
#include "lowering/abi/Layout.h"

#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace abismith {

static void keepNarrow(Classified &C) {
  C.forEach([&](ValueType Value, Passing &How) {
    auto *Pair = dyn_cast_if_present<StructType>(How.Coerced);
    if (!Pair || Pair->getNumElements() != 2 || Value.Abi->Members.empty())
      return;
    const AbiType &First = *Value.Abi->Members.front().Type;
    bool IsAlone = all_of(drop_begin(Value.Abi->Members),
                          [](const Member &M) { return M.BitOffset >= 64; });
    if (IsAlone && First.Size < 8 &&
        (First.Is == AbiType::Integer || First.isFloatingPoint()))
      How.Coerced = StructType::get(getScalarType(First, Pair->getContext()),
                                    Pair->getElementType(1));
  });
}

extern const Fault NarrowPair = {.Only = Triple::x86_64,
                                 .Misclassify = keepNarrow};

} // namespace abismith
