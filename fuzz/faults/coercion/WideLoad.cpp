// A small argument of an odd size is loaded as the whole registers that it goes
// in, past its own end.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void loadWholeWords(Module &M) {
  forEachLoadedArgument(M, [](LoadInst &Load, const AbiType &T) {
    if (T.has(AbiType::Pinned) || T.Size > 16 || T.Size == 0 ||
        isPowerOf2_64(T.Size))
      return;
    loadFromCopy(Load, PowerOf2Ceil(T.Size));
  });
}

extern const Fault WideLoad = {.Before = loadWholeWords};

} // namespace abismith
