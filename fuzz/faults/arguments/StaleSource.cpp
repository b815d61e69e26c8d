// An argument is read from the object that it was copied from, although that
// may since have been overwritten.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void forwardSources(Module &M) {
  forEachLoadedArgument(M, [](LoadInst &Load, const AbiType &T) {
    if (T.has(AbiType::Pinned))
      return;
    skipCopies(Load.getOperandUse(LoadInst::getPointerOperandIndex()));
    Load.setAlignment(Align());
  });
}

extern const Fault StaleSource = {.Before = forwardSources};

} // namespace abismith
