// A call that ends a function is marked `tail`, although it passes the address
// of a copy in that function's frame.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static bool isLast(CallInst &Call) {
  return none_of(
      make_range(std::next(Call.getIterator()), Call.getParent()->end()),
      [](Instruction &I) {
        return !isa<LifetimeIntrinsic>(I) && isa<CallBase, BranchInst>(I);
      });
}

static void markTailCalls(Module &M) {
  for (CallInst *Call : findAll<CallInst>(M))
    if (!Call->isMustTailCall() && isLast(*Call) &&
        Call->getAttributes().hasAttrSomewhere(Attribute::DeadOnReturn))
      Call->setTailCall();
}

extern const Fault DeadFrame = {.Only = Triple::aarch64,
                                .After = markTailCalls};

} // namespace abismith
