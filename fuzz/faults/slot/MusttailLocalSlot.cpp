// A `musttail` call gets a slot in the caller's frame, not the caller's own
// hidden pointer.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void passLocalSlots(Module &M) {
  for (CallInst *Call : findAll<CallInst>(M))
    if (Call->isMustTailCall() && Call->hasStructRetAttr())
      Call->setArgOperand(0, addLocal(*Call->getFunction(),
                                      Call->getParamStructRetType(0),
                                      Call->getParamAlign(0).valueOrOne()));
}

extern const Fault MusttailLocalSlot = {.After = passLocalSlots};

} // namespace abismith
