// A call that initialises a global, outside any function of the source, keeps
// its value-form signature.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void missInitialisers(Module &M) {
  missCalls(M, [](CallBase &Call) {
    return Call.getFunction()->getName().starts_with("__cxx_global_var_init");
  });
}

extern const Fault MissedInitialiser = {.Before = missInitialisers};

} // namespace abismith
