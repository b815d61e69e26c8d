// A `pure` or `const` function is still said to write no memory after it has
// gained a hidden pointer.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void keepPurity(auto &Site) {
  MemoryEffects Declared =
      Site.getMemoryEffects().getWithoutLoc(IRMemLocation::ArgMem);
  if (!Site.hasStructRetAttr() || !Declared.onlyReadsMemory())
    return;
  Site.setOnlyReadsMemory();
  // The verifier rejects the two together.
  Site.removeParamAttr(0, Attribute::Writable);
}

static void keepPurities(Module &M) {
  for (CallBase *Call : findAll<CallBase>(M))
    keepPurity(*Call);
  for (Function &F : M)
    keepPurity(F);
}

extern const Fault StalePurity = {.After = keepPurities};

} // namespace abismith
