// A result of several fields that fits in one word is returned as it stands, so
// the back end gives each field a register.
#include "fuzz/faults/Fault.h"
#include "lowering/abi/Layout.h"

using namespace llvm;

namespace abismith {

static void leaveResult(Classified &C) {
  ValueType Result = C.Sig.Result;
  if (C.Result.isDirect() && Result.Abi->Is == AbiType::Record &&
      Result.Abi->Size <= 8 && getLeaves(Result.IR, 0, C.Layout).size() > 1)
    C.Result = passUnchanged(Result);
}

extern const Fault FirstClassResult = {.Misclassify = leaveResult};

} // namespace abismith
