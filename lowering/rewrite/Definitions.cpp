// The callee's side: parameters and returns.

#include "lowering/rewrite/Rewriter.h"

using namespace llvm;

namespace abismith {

void Rewriter::replaceSlot(AllocaInst &Slot, Argument &Pointer) {
  dropLifetime(Slot);
  Slot.replaceAllUsesWith(&Pointer);
  Memory.retire(Slot);
}

void Rewriter::lowerParameters() {
  const Plan &Own = *Work.Own;
  if (Own.Classes.Result.isIndirect())
    Work.F->getArg(0)->setName("agg.result");
  // Each return would have made a copy.
  for (LoadInst *Load : Found.ReturnLoads) {
    UsesReturnSlot = elide(Own.Sig.Result, Own.Classes.Result);
    if (UsesReturnSlot)
      Memory.retire(*Load);
  }
  if (UsesReturnSlot)
    replaceSlot(*Found.ReturnSlot, *Work.F->getArg(0));

  Builder.SetInsertPointPastAllocas(Work.F);
  Builder.SetCurrentDebugLocation({});
  // Scalars come first: an aggregate may be stored through one straight away.
  for (bool IsAggregate : {false, true})
    for (Argument &Old : Work.Original->args())
      if (Old.getType()->isAggregateType() == IsAggregate)
        lowerParameter(Old, Own.Lowered.Starts[Old.getArgNo()]);
}

void Rewriter::lowerParameter(Argument &Old, unsigned FirstNew) {
  unsigned I = Old.getArgNo();
  ValueType Value = Work.Own->Sig.Arguments[I];
  const Passing &How = Work.Own->Classes.Arguments[I];
  if (Work.Own->keepsArgument(I)) {
    Work.F->getArg(FirstNew)->takeName(&Old);
    Old.replaceAllUsesWith(Work.F->getArg(FirstNew));
    return;
  }

  if (!How.isIndirect()) {
    SmallVector<Part, 2> Parts;
    for (auto [N, Each] : enumerate(Work.Own->Lowered.getPieces(I))) {
      Argument *New = Work.F->getArg(FirstNew + N);
      if (Old.hasName())
        New->setName(Old.getName() + ".coerce" + Twine(N));
      Parts.emplace_back(New, Each.Offset);
    }
    define(Old, Value, How, Parts);
    return;
  }

  Argument &Pointer = *Work.F->getArg(FirstNew);
  Pointer.takeName(&Old);
  StoreInst *Store = Found.ParameterStores.lookup(&Old);
  if (Store && elide(Value, How)) {
    replaceSlot(*cast<AllocaInst>(Store->getPointerOperand()), Pointer);
    Memory.retire(*Store);
  } else {
    define(Old, Value, getPassed(&Pointer, Value, How));
  }
}

void Rewriter::replaceReturn(Instruction &Return, Value *Lowered) {
  Builder.SetInsertPoint(&Return);
  if (Work.F->getReturnType()->isVoidTy())
    Builder.CreateRetVoid();
  else
    Builder.CreateRet(Lowered);
  Memory.retire(Return);
}

void Rewriter::lowerReturn(ReturnInst &Return) {
  ValueType Result = Work.Own->Sig.Result;
  const Passing &How = Work.Own->Classes.Result;
  Value *V = Return.getReturnValue();
  Value *Lowered = nullptr;
  if (How.isDirect()) {
    Lowered = Builder.read(spill(V, Result), {How.Coerced, How.Offset});
  } else if (How.isIndirect() && !UsesReturnSlot && !isa<UndefValue>(V)) {
    Home Hidden = getPassed(Work.F->getArg(0), Result, How);
    if (How.Is == Passing::InPlace)
      Memory.fail("the result must not be moved, so every ret has to return a "
                  "fresh load of one alloca of its size and alignment, or else "
                  "a call");
    else if (Result.IR->isAggregateType())
      Memory.assign(Hidden, V);
    else
      Builder.copy(Hidden, spill(V, Result));
  }
  replaceReturn(Return, Lowered);
}

} // namespace abismith
