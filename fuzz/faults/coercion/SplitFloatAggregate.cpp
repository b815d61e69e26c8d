// A homogeneous aggregate that finds too few vector registers is passed member
// by member, partly in those that are left.
#include "fuzz/faults/Fault.h"
#include "lowering/abi/Layout.h"

#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace abismith {

static void splitAggregates(Classified &C) {
  unsigned Free = 8;
  for (Passing &How : C.Arguments) {
    if (How.Is != Passing::Direct)
      continue;
    SmallVector<Piece, 4> Members = getLeaves(How.Coerced, 0, C.Layout);
    if (Members.empty() || Members.front().Type->isIntOrPtrTy())
      continue;
    if (Free != 0 && Free < Members.size())
      How.Coerced = StructType::get(
          How.Coerced->getContext(),
          SmallVector<Type *, 4>(Members.size(), Members.front().Type));
    Free -= std::min<size_t>(Free, Members.size());
  }
}

extern const Fault SplitFloatAggregate = {.Only = Triple::aarch64,
                                          .Misclassify = splitAggregates};

} // namespace abismith
