// The caller passes the address of its own object where a copy is due. On
// x86-64, where `byval` makes that copy, the attribute goes too.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void passAddresses(Classified &C) {
  for (Passing &How : C.Arguments)
    if (How.Is == Passing::ByVal)
      How.Is = Passing::ByAddress;
}

static void passOriginals(Module &M) {
  for (CallBase *Call : findAll<CallBase>(M))
    for (Use &Argument : Call->args())
      if (Call->paramHasAttr(Argument.getOperandNo(), Attribute::DeadOnReturn))
        skipCopies(Argument);
}

extern const Fault NoArgumentCopy = {.Misclassify = passAddresses,
                                     .After = passOriginals};

} // namespace abismith
