#include "oracle/lift/Assignments.h"

#include "lowering/ValueForm.h"
#include "oracle/lift/Coercion.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace abismith {
namespace {

struct Assignment {
  StoreInst *Init;
  MemCpyInst *Copy;
  uint64_t Bytes, Size;
};

} // namespace

static std::optional<Assignment> findAssignment(CallSite Site) {
  const AbiType &Type = *Site.Plan->Sig.Result.Abi;
  if (!Site.Call->getType()->isAggregateType() || Type.has(AbiType::Pinned) ||
      !Site.Call->hasOneUse())
    return std::nullopt;
  auto *Init = dyn_cast<StoreInst>(Site.Call->user_back());
  if (!Init || Init->isVolatile())
    return std::nullopt;
  // A slot that debug information mentions is a variable of the program.
  auto *Slot = dyn_cast<AllocaInst>(Init->getPointerOperand());
  if (!Slot || Slot->getAllocatedType() != Site.Call->getType() ||
      Slot->isUsedByMetadata())
    return std::nullopt;

  MemCpyInst *Copy = nullptr;
  for (User *U : Slot->users()) {
    if (isa<MemCpyInst>(U) && !Copy)
      Copy = cast<MemCpyInst>(U);
    else if (U != Init && !isa<LifetimeIntrinsic>(U))
      return std::nullopt;
  }
  if (!Copy || Copy->isVolatile() || Copy->getRawDest() == Slot ||
      !Copy->getLengthInBytes())
    return std::nullopt;
  uint64_t Bytes = Copy->getLengthInBytes()->getZExtValue();
  if (Bytes != Type.Size && Bytes != Site.Plan->ResultDataSize)
    return std::nullopt;
  return {{Init, Copy, Bytes, Type.Size}};
}

void foldAssignments(ArrayRef<CallSite> Lifted) {
  SmallVector<Assignment> Found;
  for (CallSite Site : Lifted)
    if (std::optional<Assignment> One = findAssignment(Site))
      Found.push_back(*One);
  if (Found.empty())
    return;

  // A `goto` can jump past the initialisation.
  DominatorTree Dominators(*Found.front().Init->getFunction());
  erase_if(Found, [&](const Assignment &One) {
    return !Dominators.dominates(One.Init, One.Copy);
  });

  // The destination may be computed after the call, as in `*f() = g()`.
  for (auto [Init, Copy, Bytes, Size] : Found) {
    StoreInst *Store = IRBuilder<>(Copy).CreateAlignedStore(
        Init->getValueOperand(), Copy->getRawDest(),
        Copy->getDestAlign().valueOrOne());
    if (Bytes < Size)
      setAccessedBytes(*Store, Bytes);
    discard(*Init);
    discard(*Copy);
  }
}

} // namespace abismith
