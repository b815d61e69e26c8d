// The one local that is copied into the return slot becomes that slot, even if
// it is written after the copy.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void mergeOnlyLocal(Module &M) {
  for (Function &F : M)
    if (ReturnedLocals Returned(F); Returned.Locals.size() == 1)
      mergeLocal(*Returned.Locals.front(), *Returned.Slot);
}

extern const Fault MergedLocal = {.Before = mergeOnlyLocal};

} // namespace abismith
