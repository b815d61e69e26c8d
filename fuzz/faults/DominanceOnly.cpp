// A call builds its result in the destination whenever the result's only use
// is that store and the destination's address dominates the call.
#include "fuzz/faults/Fault.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace abismith {

/// The copy out of \p Slot, if nothing else reads what \p Call leaves there.
static MemTransferInst *onlyCopy(AllocaInst &Slot, CallBase &Call) {
  SmallVector<User *> Others(Slot.users());
  erase_if(Others,
           [&](User *U) { return U == &Call || isa<LifetimeIntrinsic>(U); });
  auto *Copy =
      Others.size() == 1 ? dyn_cast<MemTransferInst>(Others[0]) : nullptr;
  return Copy && Copy->getRawSource() == &Slot ? Copy : nullptr;
}

static void reuseDestinations(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    DominatorTree Dominators(F);
    SmallVector<Instruction *> Dead;
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || !Call->hasStructRetAttr())
        continue;
      auto *Slot = dyn_cast<AllocaInst>(Call->getArgOperand(0));
      MemTransferInst *Copy = Slot ? onlyCopy(*Slot, *Call) : nullptr;
      if (Copy && Dominators.dominates(Copy->getRawDest(), Call)) {
        Call->setArgOperand(0, Copy->getRawDest());
        Dead.push_back(Copy);
      }
    }
    for (Instruction *I : Dead)
      I->eraseFromParent();
  }
}

extern const Fault DominanceOnly = {.After = reuseDestinations};

} // namespace abismith
