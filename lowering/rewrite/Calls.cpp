// The caller's side: arguments, the call itself and its result.

#include "lowering/copies/CopyElimination.h"
#include "lowering/rewrite/Rewriter.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace abismith {

/// One call, while it is being rebuilt.
struct Rewriter::Call {
  CallBase &Old;
  const Plan &P;
  SmallVector<Value *, 8> Arguments;
  /// The fresh slot of an indirect result, if it has one.
  std::optional<Home> ResultSlot;
  /// The `ret` that hands on the lowered result as it is.
  Instruction *Return = nullptr;
  /// Slots that are dead once the call returns.
  SmallVector<Value *, 2> Temporaries;
  /// For `musttail`: copies into the caller's own parameters, as (to, from).
  SmallVector<std::pair<Home, Home>, 0> Overwrites;

  /// Lifetime markers serve the optimiser, and an invoke would need two ends.
  bool wantsLifetimes() const {
    return isa<CallInst>(Old) && !Old.isMustTailCall() &&
           !Old.getFunction()->hasOptNone();
  }
};

void Rewriter::lowerCall(CallBase &Old, const Plan &P) {
  for (Use &U : Old.operands())
    if (!Old.isArgOperand(&U) || P.keepsArgument(U.getOperandNo()))
      Memory.reload(U);
  AttributeList Attrs =
      State.Plans.getAttributes(P, Old.getAttributes(), /*IsDefinition=*/false);
  Old.setMetadata(SignatureMetadata, nullptr);
  if (P.keepsEverything()) {
    Old.setAttributes(Attrs);
    return;
  }

  Call C{Old, P};
  prepareResult(C);
  for (unsigned I : seq(Old.arg_size()))
    addArgument(C, I);
  for (auto [To, From] : C.Overwrites)
    Builder.copy(To, From);
  CallBase *New = emitCall(C);
  New->setAttributes(Attrs);
  Memory.retire(Old);
  for (Value *Slot : C.Temporaries)
    Builder.CreateLifetimeEnd(Slot);
  finishResult(C, *New);
}

Value *Rewriter::hoist(Value *Address, const Destination &Where) {
  if (!Where.Late.contains(Address))
    return Address;
  if (auto *Slot = dyn_cast<AllocaInst>(Address)) {
    if (Slot->getPrevNode())
      Slot->moveBefore(Slot->getParent()->begin());
    return Slot;
  }
  Instruction *Early = cast<Instruction>(Address)->clone();
  for (Use &Operand : Early->operands())
    Operand = hoist(Operand, Where);
  return Builder.Insert(Early);
}

void Rewriter::prepareResult(Call &C) {
  ValueType Result = C.P.Sig.Result;
  const Passing &How = C.P.Classes.Result;
  if (C.P.keepsResult())
    return;
  auto *Return = getOnlyUser<ReturnInst>(C.Old);
  if (C.Old.isMustTailCall())
    C.Return = C.Old.getParent()->getTerminator();
  else if (Return && Work.Own && Work.Own->Classes.Result == How &&
           (!How.isIndirect() ||
            (Found.Forwarded.contains(&C.Old) && elide(Result, How))))
    C.Return = Return;
  if (!How.isIndirect())
    return;

  if (C.Return) {
    C.Arguments.push_back(Work.F->getArg(0));
  } else if (auto It = Found.Destinations.find(&C.Old);
             It != Found.Destinations.end()) {
    StoreInst &Store = *It->second.Store;
    Value *Address = hoist(Store.getPointerOperand(), It->second);
    C.Arguments.push_back(
        Builder.CreateAddrSpaceCast(Address, Builder.getPtrTy()));
    // The object's life now starts at the call, perhaps before its marker.
    if (It->second.MayStartLate)
      dropLifetime(*getUnderlyingObject(Address));
    Memory.retire(Store);
  } else {
    C.ResultSlot = getPassed(Builder.createSlot(Result).Pointer, Result, How);
    C.Arguments.push_back(C.ResultSlot->Pointer);
    auto *Store = getOnlyUser<StoreInst>(C.Old);
    if (C.wantsLifetimes() && Store &&
        Store->getParent() == C.Old.getParent()) {
      Builder.CreateLifetimeStart(C.ResultSlot->Pointer);
      IRBuilderBase::InsertPointGuard Guard(Builder);
      Builder.SetInsertPoint(Store->getNextNode());
      Builder.CreateLifetimeEnd(C.ResultSlot->Pointer);
    }
  }
}

void Rewriter::addArgument(Call &C, unsigned I) {
  Value *V = C.Old.getArgOperand(I);
  ValueType Argument = C.P.Sig.Arguments[I];
  const Passing &How = C.P.Classes.Arguments[I];
  if (C.P.keepsArgument(I)) {
    C.Arguments.push_back(V);
  } else if (How.Is == Passing::InPlace) {
    C.Arguments.push_back(passInPlace(V, Argument));
  } else if (How.isIndirect()) {
    C.Arguments.push_back(passCopy(C, I));
  } else if (How.Is != Passing::Ignore) {
    Home From = spill(V, Argument);
    for (Piece Each : C.P.Lowered.getPieces(I))
      C.Arguments.push_back(Builder.read(From, Each));
  }
}

Value *Rewriter::passInPlace(Value *V, ValueType Argument) {
  if (auto *Load = dyn_cast<LoadInst>(V))
    return Builder.CreateAddrSpaceCast(Load->getPointerOperand(),
                                       Builder.getPtrTy());
  if (isa<UndefValue>(V))
    return Builder.createSlot(Argument).Pointer;
  if (!Argument.Abi->has(AbiType::Pinned))
    return spill(V, Argument).Pointer;
  Home Where = Memory.get(V);
  if (Where.Is != Home::Pinned)
    Memory.fail("an argument that must not be moved has to be a load, a "
                "parameter or the result of a call");
  return Where.Pointer;
}

/// Whether \p Where has \p Alignment, or is a variable that now has.
static bool ensureAlignment(const Home &Where, Align Alignment) {
  auto *Slot = dyn_cast<AllocaInst>(Where.Pointer);
  if (Slot && Slot->getAlign() < Alignment)
    Slot->setAlignment(Alignment);
  auto *Global = dyn_cast<GlobalVariable>(Where.Pointer);
  return Slot || Where.Alignment >= Alignment ||
         (Global && tryEnforceAlignment(Global, Alignment,
                                        Global->getDataLayout()) >= Alignment);
}

/// Whether the callee may write the home of \p V, because nothing reads it
/// after
/// \p Call. An insertion may share its home with a value from outside a loop.
static bool isLastUse(const Value &V, const Home &Where, const CallBase &Call) {
  if (Where.Is != Home::Owned || isa<Constant, InsertValueInst>(V) ||
      !V.hasOneUse())
    return false;
  const auto *Definition = dyn_cast<Instruction>(&V);
  return Definition ? Definition->getParent() == Call.getParent()
                    : Call.getParent()->isEntryBlock();
}

Value *Rewriter::passCopy(Call &C, unsigned I) {
  Value *V = C.Old.getArgOperand(I);
  ValueType Argument = C.P.Sig.Arguments[I];
  const Passing &How = C.P.Classes.Arguments[I];
  Align Alignment = How.Alignment.valueOrOne();
  Home From = spill(V, Argument);

  if (C.Old.isMustTailCall()) {
    // The frame is gone by the call, so the value goes where the caller's own
    // came in. It waits in a slot, as it may be another parameter.
    Value *Own = Work.F->getArg(C.P.Lowered.Starts[I]);
    if (From.Pointer != Own) {
      Home Slot = Builder.createSlot(Argument);
      Builder.copy(Slot, From);
      C.Overwrites.emplace_back(getPassed(Own, Argument, How), Slot);
    }
    return Own;
  }

  bool IsSpill = !Argument.IR->isAggregateType();
  bool NeedsNoCopy = IsSpill || How.Is == Passing::ByVal ||
                     (!MayRepeat && isLastUse(*V, From, C.Old));
  if (NeedsNoCopy && From.Size >= Argument.Abi->Size &&
      ensureAlignment(From, Alignment) && (IsSpill || elide(Argument, How)))
    return From.Pointer;

  Home Slot = Builder.createSlot(Argument.IR, Alignment);
  if (C.wantsLifetimes()) {
    Builder.CreateLifetimeStart(Slot.Pointer);
    C.Temporaries.push_back(Slot.Pointer);
  }
  Builder.copy(Slot, From);
  return Slot.Pointer;
}

CallBase *Rewriter::emitCall(Call &C) {
  SmallVector<OperandBundleDef, 0> Bundles;
  C.Old.getOperandBundlesAsDefs(Bundles);
  FunctionCallee Callee(C.P.Lowered.Type, C.Old.getCalledOperand());
  CallBase *New;
  if (auto *Invoke = dyn_cast<InvokeInst>(&C.Old)) {
    New = InvokeInst::Create(Callee, Invoke->getNormalDest(),
                             Invoke->getUnwindDest(), C.Arguments, Bundles);
  } else {
    CallInst *Plain = CallInst::Create(Callee, C.Arguments, Bundles);
    // `tail` promises that the callee does not touch the caller's allocas.
    CallInst::TailCallKind Tail = cast<CallInst>(C.Old).getTailCallKind();
    if (Tail != CallInst::TCK_Tail || !C.P.passesMemory())
      Plain->setTailCallKind(Tail);
    New = Plain;
  }
  Builder.Insert(New);
  New->setCallingConv(C.Old.getCallingConv());
  New->copyMetadata(C.Old);
  if (C.P.keepsResult()) {
    New->copyIRFlags(&C.Old);
  } else {
    for (unsigned Kind : {LLVMContext::MD_range, LLVMContext::MD_fpmath,
                          LLVMContext::MD_noundef})
      New->setMetadata(Kind, nullptr);
  }
  if (C.P.Classes.Result.Is == Passing::InPlace)
    New->setMetadata(PinnedMetadata, MDNode::get(New->getContext(), {}));
  if (!New->getType()->isVoidTy())
    New->takeName(&C.Old);
  return New;
}

void Rewriter::finishResult(Call &C, CallBase &New) {
  const Passing &How = C.P.Classes.Result;
  if (C.P.keepsResult()) {
    C.Old.replaceAllUsesWith(&New);
    return;
  }
  if (C.Return) {
    replaceReturn(*C.Return, &New);
    return;
  }
  if (C.Old.use_empty())
    return;

  if (auto *Invoke = dyn_cast<InvokeInst>(&New))
    Builder.SetInsertPoint(Invoke->getNormalDest(),
                           Invoke->getNormalDest()->getFirstInsertionPt());
  if (C.ResultSlot)
    define(C.Old, C.P.Sig.Result, *C.ResultSlot);
  else if (How.isDirect())
    define(C.Old, C.P.Sig.Result, How, Part(&New, How.Offset));
  else if (How.Is == Passing::Ignore)
    define(C.Old, C.P.Sig.Result, How, {});
}

} // namespace abismith
