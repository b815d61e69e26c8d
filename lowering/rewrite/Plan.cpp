#include "lowering/rewrite/Plan.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace abismith {

bool isUnchanged(ValueType Value, const Passing &How) {
  if (Value.Abi->Is == AbiType::Void || Value.Abi->Is == AbiType::Opaque)
    return true;
  return How.isDirect() && How.Coerced == Value.IR && How.Offset == 0 &&
         !Value.IR->isAggregateType();
}

bool Plan::keepsEverything() const {
  return keepsResult() && all_of(seq(Sig.Arguments.size()),
                                 [&](unsigned I) { return keepsArgument(I); });
}

bool Plan::passesMemory() const {
  return Classes.Result.isIndirect() ||
         any_of(Classes.Arguments,
                [](const Passing &How) { return How.isIndirect(); });
}

const Plan *Job::getPlan(Value *V) const {
  auto *Call = dyn_cast<CallBase>(V);
  return Call ? Calls.lookup(Call) : nullptr;
}

size_t Planner::SignatureHash::operator()(const Signature &Sig) const {
  hash_code Hash = hash_combine(Sig.Result.Abi, Sig.Result.IR, Sig.NumFixed);
  for (ValueType Argument : Sig.Arguments)
    Hash = hash_combine(Hash, Argument.Abi, Argument.IR);
  return Hash;
}

Planner::Planner(const Module &M, const Target &Classifier)
    : Layout(M.getDataLayout()), Classifier(Classifier), Reader(M, Types) {}

Expected<const Plan *> Planner::getPlan(Expected<Signature> Sig) {
  if (!Sig)
    return Sig.takeError();
  if (auto Found = Plans.find(*Sig); Found != Plans.end())
    return &Found->second;
  Expected<Classification> Classes = Classifier.classify(*Sig, Layout);
  if (!Classes)
    return Classes.takeError();
  LoweredSignature Lowered = lowerSignature(*Sig, *Classes, Layout);
  return &(Plans[*Sig] = {*Sig, std::move(*Classes), std::move(Lowered)});
}

/// A `musttail` call reuses its caller's argument area and hidden pointer.
static bool canTailCall(const Plan *Caller, const Plan &Callee) {
  if (!Caller)
    return Callee.keepsEverything();
  if (Caller->keepsEverything() && Callee.keepsEverything())
    return true;
  return Caller->Classes.Result == Callee.Classes.Result &&
         Caller->Classes.Arguments == Callee.Classes.Arguments;
}

/// LLVM allows one `sret`, on the first or the second parameter.
static Error checkOwnStructReturn(const Plan &P, AttributeList Attrs) {
  for (unsigned I : seq(P.Sig.Arguments.size()))
    if (Attrs.hasParamAttr(I, Attribute::StructRet) &&
        (P.Classes.Result.isIndirect() || P.Lowered.Starts[I] > 1))
      return createStringError("an sret parameter cannot follow a hidden "
                               "pointer or an argument that is split");
  return Error::success();
}

Expected<Job> Planner::plan(Function &F) {
  Job Work{&F};
  if (isValueForm(F)) {
    if (Error E = getPlan(Reader.read(F)).moveInto(Work.Own))
      return E;
    if (Error E = checkOwnStructReturn(*Work.Own, F.getAttributes()))
      return E;
  }
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      continue;
    const Plan *P = nullptr;
    if (isValueForm(*Call)) {
      if (Error E = getPlan(Reader.read(*Call)).moveInto(P))
        return E;
      if (Error E = checkOwnStructReturn(*P, Call->getAttributes()))
        return E;
      Work.Calls[Call] = P;
    }
    if (Call->isMustTailCall() &&
        !(P ? canTailCall(Work.Own, *P)
            : !Work.Own || Work.Own->keepsEverything()))
      return createStringError(
          "a musttail call does not pass its values as its caller does");
  }
  return Work;
}

static AttributeSet merge(LLVMContext &Context, AttributeSet Kept,
                          AttributeSet Abi) {
  if (!Abi.hasAttributes())
    return Kept;
  return Kept.removeAttribute(Context, Attribute::SExt)
      .removeAttribute(Context, Attribute::ZExt)
      .addAttributes(Context, Abi);
}

static AttributeSet lowerFunctionAttributes(LLVMContext &Context, const Plan &P,
                                            AttributeSet Old) {
  AttrBuilder Attrs(Context, Old);
  Attrs.addAttribute(LoweredAttribute);
  if (P.passesMemory()) {
    Attrs.removeAttribute(Attribute::Speculatable);
    if (Old.hasAttribute(Attribute::Memory))
      Attrs.addMemoryAttr(Old.getMemoryEffects() | MemoryEffects::argMemOnly());
  }
  if (auto Indices = Old.getAllocSizeArgs()) {
    auto [Size, Count] = *Indices;
    Attrs.removeAttribute(Attribute::AllocSize);
    if (P.keepsArgument(Size) && (!Count || P.keepsArgument(*Count)))
      Attrs.addAllocSizeAttr(P.Lowered.Starts[Size],
                             Count ? std::optional(P.Lowered.Starts[*Count])
                                   : std::nullopt);
  }
  return AttributeSet::get(Context, Attrs);
}

static AttributeList lowerAttributes(const Plan &P, AttributeList Old,
                                     bool IsDefinition) {
  LLVMContext &Context = P.Lowered.Type->getContext();
  AttributeList Abi = P.Lowered.Attributes;
  SmallVector<AttributeSet, 8> Params;
  for (unsigned I : seq(P.Lowered.Pieces.size()))
    Params.push_back(Abi.getParamAttrs(I));
  if (IsDefinition && P.Classes.Result.isIndirect())
    Params[0] = Params[0].addAttribute(Context, Attribute::NoAlias);

  for (unsigned I : seq(P.Sig.Arguments.size())) {
    if (!P.keepsArgument(I))
      continue;
    AttributeSet Kept = Old.getParamAttrs(I);
    if (!P.keepsResult())
      Kept = Kept.removeAttribute(Context, Attribute::Returned);
    AttributeSet &Param = Params[P.Lowered.Starts[I]];
    Param = merge(Context, Kept, Param);
  }

  AttributeSet Result = Abi.getRetAttrs();
  if (P.keepsResult())
    Result = merge(Context, Old.getRetAttrs(), Result);
  return AttributeList::get(
      Context, lowerFunctionAttributes(Context, P, Old.getFnAttrs()), Result,
      Params);
}

AttributeList Planner::getAttributes(const Plan &P, AttributeList Old,
                                     bool IsDefinition) {
  auto [Entry, IsNew] = Attributes[IsDefinition].try_emplace({&P, Old});
  if (IsNew)
    Entry->second = lowerAttributes(P, Old, IsDefinition);
  return Entry->second;
}

} // namespace abismith
