// Of several locals that a function may return, only the first is wired to the
// return slot.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void forgetLaterReturns(Module &M) {
  for (Function &F : M) {
    ReturnedLocals Returned(F);
    for (MemCpyInst *Copy : Returned.Copies)
      if (Copy->getRawSource() != Returned.Locals.front())
        Copy->eraseFromParent();
  }
}

extern const Fault FirstReturnOnly = {.Before = forgetLaterReturns};

} // namespace abismith
