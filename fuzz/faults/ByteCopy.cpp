// The result is built in the callee's own frame, and its bytes are then stored
// through the hidden pointer, whatever its type.
#include "fuzz/faults/Fault.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace abismith {

static void copyResults(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration() || !F.hasParamAttribute(0, Attribute::StructRet) ||
        any_of(F, [](BasicBlock &B) { return B.getTerminatingMustTailCall(); }))
      continue;
    Argument *Hidden = F.getArg(0);
    llvm::Type *Result = Hidden->getParamStructRetType();
    Align Alignment = Hidden->getParamAlign().valueOrOne();
    IRBuilder<> Builder(&F.getEntryBlock().front());
    AllocaInst *Local = Builder.CreateAlloca(Result);
    Local->setAlignment(Alignment);
    Hidden->replaceAllUsesWith(Local);
    for (BasicBlock &B : F)
      if (isa<ReturnInst>(B.getTerminator())) {
        Builder.SetInsertPoint(B.getTerminator());
        Builder.CreateMemCpy(Hidden, Alignment, Local, Alignment,
                             M.getDataLayout().getTypeAllocSize(Result));
      }
  }
}

const Fault ByteCopy = {.After = copyResults};

} // namespace abismith
