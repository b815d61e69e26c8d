// All the locals that a function may return become its return slot, even if two
// are live at once.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void mergeCandidates(Module &M) {
  for (Function &F : M)
    if (ReturnedLocals Returned(F); Returned.Locals.size() > 1)
      for (AllocaInst *Local : Returned.Locals)
        mergeLocal(*Local, *Returned.Slot);
}

extern const Fault SharedReturnSlot = {.Before = mergeCandidates};

} // namespace abismith
