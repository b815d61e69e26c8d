// A call with a handler or a cleanup keeps its value-form signature.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void missInvokes(Module &M) {
  missCalls(M, [](CallBase &Call) { return isa<InvokeInst>(Call); });
}

extern const Fault MissedInvoke = {.Before = missInvokes};

} // namespace abismith
