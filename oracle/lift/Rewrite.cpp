#include "oracle/lift/Rewrite.h"

#include "lowering/rewrite/Retype.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace abismith {

Coerced getResult(const Arrangement &A, Value *Returned) {
  return {A.Sig.Result, A.Clang.Result, A.ResultPiece, {Returned}};
}

static FunctionType *getValueType(const Signature &Sig) {
  SmallVector<Type *, 8> Parameters;
  for (ValueType Argument : ArrayRef(Sig.Arguments).take_front(Sig.NumFixed))
    Parameters.push_back(Argument.IR);
  return FunctionType::get(Sig.Result.IR, Parameters, Sig.IsVariadic);
}

static AttributeSet liftFunctionAttributes(AttributeSet Old,
                                           const Arrangement &A) {
  LLVMContext &Context = A.Sig.Result.IR->getContext();
  // It names parameters by position.
  if (!A.isUnchanged())
    Old = Old.removeAttribute(Context, Attribute::AllocSize);
  if (!Old.hasAttribute(Attribute::Memory) ||
      (!A.Clang.Result.isIndirect() &&
       none_of(A.Clang.Arguments, std::mem_fn(&Passing::isIndirect))))
    return Old;
  // Clang let a `pure` or `const` function use the pointers that it added.
  MemoryEffects Effects = Old.getMemoryEffects();
  AttrBuilder Restored(Context, Old);
  Restored.addMemoryAttr(Effects.getWithModRef(
      IRMemLocation::ArgMem, Effects.getModRef(IRMemLocation::Other)));
  return AttributeSet::get(Context, Restored);
}

static AttributeList liftAttributes(AttributeList Old, const Arrangement &A,
                                    bool KeepExtensions) {
  LLVMContext &Context = A.Sig.Result.IR->getContext();
  auto Strip = [&](AttributeSet Set) {
    if (!KeepExtensions)
      Set = Set.removeAttribute(Context, Attribute::SExt)
                .removeAttribute(Context, Attribute::ZExt);
    return Set.removeAttribute(Context, Attribute::StackAlignment);
  };
  SmallVector<AttributeSet, 8> Arguments(A.Sig.Arguments.size());
  for (auto [I, Set] : enumerate(Arguments))
    if (A.isArgumentUnchanged(I))
      Set = Strip(Old.getParamAttrs(A.Lowered.Starts[I]));
  return AttributeList::get(
      Context, liftFunctionAttributes(Old.getFnAttrs(), A),
      A.isResultUnchanged() ? Strip(Old.getRetAttrs()) : AttributeSet(),
      Arguments);
}

/// Moves \p Pointer's object to a slot of the function's own.
static AllocaInst *replaceWithSlot(Value &Pointer, ValueType Type, Function &F,
                                   const Twine &Name) {
  AllocaInst *Slot = createSlot(F, Type, Name);
  Pointer.replaceAllUsesWith(Slot);
  return Slot;
}

static void liftParameter(Argument &Whole, const Coerced &Old, bool Unchanged,
                          Instruction &Start) {
  if (Old.Values.empty())
    return;
  Value &First = *Old.Values.front();
  if (Unchanged) {
    Whole.takeName(&First);
    return First.replaceAllUsesWith(&Whole);
  }

  StringRef Name = First.getName().split('.').first;
  if (!Name.empty())
    Whole.setName(Name + ".value");

  if (!Old.How.isIndirect()) {
    scatter(&Whole, Old, Start);
    return;
  }
  AllocaInst *Slot = replaceWithSlot(First, Old.Type, *Whole.getParent(), Name);
  storeObject(&Whole, Object::whole(Slot, Old.Type, Start), Old.Type);
}

static void liftParameters(Function &New, Function &Old, const Arrangement &A) {
  // A placeholder marks the end of the allocas, since what follows may go.
  auto *Start = new UnreachableInst(
      New.getContext(), New.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  auto Pieces = to_vector<8>(make_pointer_range(Old.args()));
  for (auto [I, Whole] : enumerate(New.args()))
    liftParameter(Whole, getArgument(A, I, Pieces), A.isArgumentUnchanged(I),
                  *Start);
  Start->eraseFromParent();
}

static void liftReturns(Function &New, Function &Old, const Arrangement &A) {
  ValueType Type = A.Sig.Result;
  AllocaInst *Slot = nullptr;
  if (A.Clang.Result.isIndirect())
    Slot = replaceWithSlot(*Old.getArg(0), Type, New, "__retval");
  for (BasicBlock &Block : New) {
    auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
    if (!Return)
      continue;
    // The result of a `musttail` call is filled in when the call is lifted.
    Value *Whole = PoisonValue::get(Type.IR);
    if (!Block.getTerminatingMustTailCall()) {
      if (Slot)
        Whole = loadObject(Object::whole(Slot, Type, *Return), Type);
      else if (A.Clang.Result.isDirect())
        Whole = gather(getResult(A, Return->getReturnValue()), *Return);
    }
    IRBuilder<>(Return).CreateRet(Whole);
    discard(*Return);
  }
}

Function &liftFunction(Function &F, const Arrangement &A, bool KeepExtensions) {
  AttributeList Attributes =
      liftAttributes(F.getAttributes(), A, KeepExtensions);
  if (A.isUnchanged()) {
    F.setAttributes(Attributes);
    return F;
  }

  Function &New = retype(F, getValueType(A.Sig));
  New.setAttributes(Attributes);
  if (!New.empty()) {
    liftParameters(New, F, A);
    if (!A.isResultUnchanged())
      liftReturns(New, F, A);
  }
  return New;
}

static Value *liftArgument(const Coerced &Old, CallBase &Call) {
  if (!Old.How.isIndirect())
    return gather(Old, Call);
  Object Passed = Object::whole(Old.Values.front(), Old.Type, Call);
  // The copy that the callee owns is for the lowering to make.
  if (Old.How.Is == Passing::ByAddress)
    Passed = findOriginal(Passed);
  return loadObject(Passed, Old.Type);
}

static CallBase &createCall(CallBase &Old, FunctionType *Type,
                            ArrayRef<Value *> Arguments) {
  SmallVector<OperandBundleDef, 1> Bundles;
  Old.getOperandBundlesAsDefs(Bundles);
  CallBase *New = nullptr;
  if (auto *Invoke = dyn_cast<InvokeInst>(&Old)) {
    New = InvokeInst::Create(Type, Old.getCalledOperand(),
                             Invoke->getNormalDest(), Invoke->getUnwindDest(),
                             Arguments, Bundles, "", Old.getIterator());
  } else {
    auto *Call = CallInst::Create(Type, Old.getCalledOperand(), Arguments,
                                  Bundles, "", Old.getIterator());
    Call->setTailCallKind(cast<CallInst>(Old).getTailCallKind());
    New = Call;
  }
  New->setCallingConv(Old.getCallingConv());
  New->copyMetadata(Old);
  if (isa<FPMathOperator>(New) && isa<FPMathOperator>(Old))
    New->copyFastMathFlags(&Old);
  if (!New->getType()->isVoidTy())
    New->setName("value");
  return *New;
}

/// Whether another object may live in the tail padding of the one at \p
/// Address. Clang lays out a `[[no_unique_address]]` member as a shorter LLVM
/// type, and folds the address of a global's first member to the global.
static bool mayOverlap(const Value *Address, const Type *Whole) {
  if (const auto *Member = dyn_cast<GEPOperator>(Address))
    return Member->getResultElementType() != Whole;
  const auto *Global = dyn_cast<GlobalVariable>(Address);
  return Global && Global->getValueType() != Whole;
}

static Object getResultObject(CallBase &Old, const Arrangement &A,
                              Instruction &Next) {
  ValueType Type = A.Sig.Result;
  Object Result = Object::whole(Old.getArgOperand(0), Type, Next);
  if (!Type.Abi->has(AbiType::Pinned) && mayOverlap(Result.Root, Type.IR))
    Result.Bytes = A.ResultDataSize;
  return Result;
}

static void liftResult(CallBase &New, CallBase &Old, const Arrangement &A) {
  ValueType Type = A.Sig.Result;
  // Clang gives each `invoke` a block of its own to continue in.
  auto *Invoke = dyn_cast<InvokeInst>(&Old);
  Instruction &Next = Invoke ? *Invoke->getNormalDest()->getFirstInsertionPt()
                             : *Old.getNextNode();
  if (A.isResultUnchanged() &&
      (Type.Abi->Is != AbiType::Record || Old.isMustTailCall()))
    Old.replaceAllUsesWith(&New);
  else if (Old.isMustTailCall())
    Next.setOperand(0, &New);
  else if (A.Clang.Result.isIndirect())
    storeObject(&New, getResultObject(Old, A, Next), Type)
        ->setDebugLoc(Old.getDebugLoc());
  else if (A.Clang.Result.isDirect())
    scatter(&New, getResult(A, &Old), Next);
}

CallBase &liftCall(CallBase &Call, const Arrangement &A, bool KeepExtensions) {
  AttributeList Attributes =
      liftAttributes(Call.getAttributes(), A, KeepExtensions);
  if (A.isUnchanged() && !A.HasAggregate) {
    Call.setAttributes(Attributes);
    return Call;
  }

  SmallVector<Value *, 8> Arguments;
  for (unsigned I : seq<unsigned>(A.Sig.Arguments.size())) {
    Coerced Old = getArgument(A, I, Call.arg_begin());
    Arguments.push_back(A.isArgumentUnchanged(I) ? Old.Values.front()
                                                 : liftArgument(Old, Call));
  }
  CallBase &New = createCall(Call, getValueType(A.Sig), Arguments);
  New.setAttributes(Attributes);
  liftResult(New, Call, A);
  discard(Call);
  return New;
}

} // namespace abismith
