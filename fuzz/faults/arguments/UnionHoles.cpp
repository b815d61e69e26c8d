// A union is passed as the one member that its LLVM type shows, so what the
// others keep in that member's padding is lost.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"
#include "lowering/abi/Layout.h"

using namespace llvm;

namespace abismith {

static bool holdsUnion(const AbiType &T) {
  return T.has(AbiType::Union) || (T.Element && holdsUnion(*T.Element)) ||
         any_of(T.Members, [](const Member &M) { return holdsUnion(*M.Type); });
}

static void clearHoles(Module &M) {
  const DataLayout &Layout = M.getDataLayout();
  forEachLoadedArgument(M, [&](LoadInst &Load, const AbiType &T) {
    if (T.has(AbiType::Pinned) || !holdsUnion(T))
      return;
    AllocaInst *Copy = loadFromCopy(Load, T.Size);
    IRBuilder<> Builder(&Load);
    uint64_t End = 0;
    auto ClearUpTo = [&](uint64_t Offset) {
      if (End < Offset)
        Builder.CreateMemSet(Builder.CreatePtrAdd(Copy, Builder.getInt64(End)),
                             Builder.getInt8(0), Offset - End, Align());
    };
    for (Piece Leaf : getLeaves(Load.getType(), 0, Layout)) {
      ClearUpTo(Leaf.Offset);
      End = Leaf.Offset + Layout.getTypeStoreSize(Leaf.Type);
    }
    ClearUpTo(T.Size);
  });
}

extern const Fault UnionHoles = {.Before = clearHoles};

} // namespace abismith
