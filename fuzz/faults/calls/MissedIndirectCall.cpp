// A call through a function pointer keeps its value-form signature.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void missIndirectCalls(Module &M) {
  missCalls(M, [](CallBase &Call) { return Call.isIndirectCall(); });
}

extern const Fault MissedIndirectCall = {.Before = missIndirectCalls};

} // namespace abismith
