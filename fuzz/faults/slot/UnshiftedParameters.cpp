// A body finds its parameters where they were before the hidden pointer was put
// in front. Only a neighbour of the same type gets past the verifier.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void readNeighbours(Module &M) {
  for (Function &F : M)
    if (hiddenPointer(F))
      for (unsigned I = 2; I < F.arg_size(); ++I)
        if (F.getArg(I)->getType() == F.getArg(I - 1)->getType())
          F.getArg(I)->replaceAllUsesWith(F.getArg(I - 1));
}

extern const Fault UnshiftedParameters = {.After = readNeighbours};

} // namespace abismith
