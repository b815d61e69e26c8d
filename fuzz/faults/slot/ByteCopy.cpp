// The result is built in the callee's own frame, and its bytes are then stored
// through the hidden pointer, whatever its type.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void copyResults(Module &M) {
  for (Function &F : M) {
    Argument *Hidden = hiddenPointer(F);
    if (!Hidden || hasMustTailCall(F))
      continue;
    Align Alignment = Hidden->getParamAlign().valueOrOne();
    AllocaInst *Local = addLocal(F, Hidden->getParamStructRetType(), Alignment);
    Hidden->replaceAllUsesWith(Local);
    for (BasicBlock &B : F)
      if (isa<ReturnInst>(B.getTerminator()))
        IRBuilder<>(B.getTerminator())
            .CreateMemCpy(Hidden, Alignment, Local, Alignment,
                          *Local->getAllocationSize(M.getDataLayout()));
  }
}

extern const Fault ByteCopy = {.After = copyResults};

} // namespace abismith
