// The function type that is rebuilt for an indirect call loses its ellipsis, so
// the caller does not say in al how many vector registers it uses.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void dropEllipses(Module &M) {
  for (CallBase *Call : findAll<CallBase>(M)) {
    if (!Call->isIndirectCall() || Call->isMustTailCall() ||
        !Call->getFunctionType()->isVarArg())
      continue;
    SmallVector<Type *> Parameters;
    for (Value *Argument : Call->args())
      Parameters.push_back(Argument->getType());
    Call->mutateFunctionType(
        FunctionType::get(Call->getType(), Parameters, /*isVarArg=*/false));
  }
}

extern const Fault LostEllipsis = {.Only = Triple::x86_64,
                                   .After = dropEllipses};

} // namespace abismith
