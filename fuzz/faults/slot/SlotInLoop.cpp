// The slot for a result is allocated at the call, so the stack grows with each
// round of a loop.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"
#include "lowering/copies/CopyElimination.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace abismith {

static bool isInLoop(Instruction &I) {
  return LoopInfo(DominatorTree(*I.getFunction())).getLoopFor(I.getParent());
}

static void allocateAtCalls(Module &M) {
  for (CallInst *Call : findAll<CallInst>(M)) {
    if (!Call->hasStructRetAttr() || Call->getMetadata(PinnedMetadata) ||
        !isInLoop(*Call))
      continue;
    AllocaInst *Slot =
        IRBuilder<>(Call).CreateAlloca(Call->getParamStructRetType(0));
    Slot->setAlignment(Call->getParamAlign(0).valueOrOne());
    returnThrough(*Call, *Slot);
  }
}

extern const Fault SlotInLoop = {.After = allocateAtCalls};

} // namespace abismith
