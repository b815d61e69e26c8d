// There is one temporary for each type of result, so `g(f(1), f(2))` passes the
// second result twice.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static bool isResultSlot(AllocaInst &Local) {
  return any_of(Local.users(), [&](User *U) {
    auto *Call = dyn_cast<CallBase>(U);
    return Call && resultSlot(*Call) == &Local;
  });
}

static void shareTemporaries(Module &M) {
  // Merging erases lifetime markers.
  std::vector<CallBase *> Calls = findAll<CallBase>(M);
  erase_if(Calls, IsaPred<IntrinsicInst>);
  for (CallBase *Call : Calls) {
    DenseMap<Type *, AllocaInst *> Temporaries;
    for (Use &Argument : Call->args()) {
      unsigned I = Argument.getOperandNo();
      auto *Local = dyn_cast<AllocaInst>(Argument);
      if (!Local ||
          !(Call->isByValArgument(I) ||
            Call->paramHasAttr(I, Attribute::DeadOnReturn)) ||
          !isResultSlot(*Local))
        continue;
      AllocaInst *&First = Temporaries[Local->getAllocatedType()];
      if (!First)
        First = Local;
      else if (First != Local)
        mergeLocal(*Local, *First);
    }
  }
}

extern const Fault SharedTemporary = {.After = shareTemporaries};

} // namespace abismith
