// A result that must not be moved is built in a temporary and copied, unless
// its destination is a whole local.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"
#include "lowering/copies/CopyElimination.h"

using namespace llvm;

namespace abismith {

static void copyInCallers(Module &M) {
  for (CallInst *Call : findAll<CallInst>(M))
    if (Call->getMetadata(PinnedMetadata) && Call->hasStructRetAttr() &&
        !resultSlot(*Call) && !Call->isMustTailCall())
      returnThrough(*Call, *addLocal(*Call->getFunction(),
                                     Call->getParamStructRetType(0),
                                     Call->getParamAlign(0).valueOrOne()));
}

extern const Fault CallerByteCopy = {.After = copyInCallers};

} // namespace abismith
