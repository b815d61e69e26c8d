// The hidden pointer of a definition lacks `sret`. On x86-64 the callee then
// does not return it in rax, and on AArch64 looks for it in x0, not x8.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void dropAttribute(Module &M) {
  for (Function &F : M)
    if (Argument *Hidden = hiddenPointer(F); Hidden && !hasMustTailCall(F))
      Hidden->removeAttr(Attribute::StructRet);
}

extern const Fault NoSret = {.After = dropAttribute};

} // namespace abismith
