#include "lowering/copies/CopyElimination.h"

#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace abismith {

/// The call that fills \p Slot, if nothing but \p Copy reads it.
static CallBase *soleProducer(AllocaInst &Slot, const MemCpyInst &Copy) {
  CallBase *Producer = nullptr;
  for (Use &U : Slot.uses()) {
    if (U.getUser() == &Copy || isa<LifetimeIntrinsic>(U.getUser()))
      continue;
    auto *Call = dyn_cast<CallBase>(U.getUser());
    if (Producer || !Call || !Call->isArgOperand(&U) ||
        !Call->paramHasAttr(U.getOperandNo(), Attribute::StructRet))
      return nullptr;
    Producer = Call;
  }
  return Producer;
}

static bool hoistAddress(Value *Address, CallBase &Call,
                         const DominatorTree &Dominators) {
  if (Dominators.dominates(Address, &Call))
    return true;
  auto *Step = dyn_cast<GetElementPtrInst>(Address);
  if (!Step || !all_of(Step->operands(), [&](Value *Operand) {
        return hoistAddress(Operand, Call, Dominators);
      }))
    return false;
  Step->moveBefore(Call.getIterator());
  return true;
}

static bool calleeMaySee(const Value *Destination, const CallBase &Call,
                         const DominatorTree &Dominators) {
  const Value *Object = getUnderlyingObject(Destination);
  return is_contained(Call.args(), Destination) ||
         (isa<AllocaInst>(Object) &&
          PointerMayBeCapturedBefore(Object, true, &Call, &Dominators, true));
}

void eliminateCopies(Function &F, const CopyRules *, LoweringStats &Stats) {
  SmallVector<MemCpyInst *> Copies;
  for (Instruction &I : instructions(F))
    if (auto *Copy = dyn_cast<MemCpyInst>(&I))
      if (Copy->hasMetadata(InitMetadata) && !Copy->isVolatile())
        Copies.push_back(Copy);
  if (Copies.empty())
    return;

  DominatorTree Dominators(F);
  for (MemCpyInst *Copy : Copies) {
    auto *Slot = dyn_cast<AllocaInst>(Copy->getRawSource());
    auto *Length = dyn_cast<ConstantInt>(Copy->getLength());
    CallBase *Call = Slot ? soleProducer(*Slot, *Copy) : nullptr;
    Value *Destination = Copy->getRawDest();
    if (!Call || !Length ||
        Copy->getDestAlign().valueOrOne() <
            Call->getParamAlign(0).value_or(Slot->getAlign()) ||
        calleeMaySee(Destination, *Call, Dominators) ||
        !hoistAddress(Destination, *Call, Dominators))
      continue;
    ++Stats.CopiesRemoved;
    Stats.BytesRemoved += Length->getZExtValue();
    Copy->eraseFromParent();
    for (User *U : make_early_inc_range(Slot->users()))
      if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U))
        Marker->eraseFromParent();
    Slot->replaceAllUsesWith(Destination);
    Slot->eraseFromParent();
  }
}

} // namespace abismith
