// The caller passes a byte copy of an argument that must not be moved.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void copyArguments(Module &M) {
  forEachLoadedArgument(M, [](LoadInst &Load, const AbiType &T) {
    if (T.has(AbiType::Pinned))
      loadFromCopy(Load, T.Size);
  });
}

extern const Fault CallerMovesArgument = {.Before = copyArguments};

} // namespace abismith
