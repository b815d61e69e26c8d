#include "fuzz/faults/Surgery.h"

#include "lowering/ValueForm.h"

#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace abismith {

AllocaInst *addLocal(Function &F, Type *T, Align A) {
  return new AllocaInst(T, /*AddrSpace=*/0, /*ArraySize=*/nullptr, A, "",
                        F.getEntryBlock().begin());
}

void mergeLocal(AllocaInst &Local, AllocaInst &Host) {
  Local.replaceAllUsesWith(&Host);
  Host.setAlignment(std::max(Host.getAlign(), Local.getAlign()));
  if (Host.getPrevNode())
    Host.moveBefore(Host.getParent()->begin());
  for (User *U : to_vector(Host.users()))
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U))
      Marker->eraseFromParent();
}

/// The copy that fills \p Local, if nothing else but \p Reader may write it.
static MemCpyInst *onlyCopyInto(AllocaInst &Local, const User *Reader) {
  MemCpyInst *Fill = nullptr;
  for (User *U : Local.users()) {
    auto *Copy = dyn_cast<MemCpyInst>(U);
    if (Copy && Copy->getRawDest() == &Local && !Fill)
      Fill = Copy;
    else if (Copy ? Copy->getRawDest() == &Local
                  : U != Reader && !isa<LoadInst, LifetimeIntrinsic>(U))
      return nullptr;
  }
  return Fill;
}

void skipCopies(Use &Address) {
  auto *Reader = cast<Instruction>(Address.getUser());
  Instruction *Later = Reader;
  while (auto *Local = dyn_cast<AllocaInst>(Address)) {
    MemCpyInst *Copy = onlyCopyInto(*Local, Reader);
    if (!Copy || !DominatorTree(*Reader->getFunction()).dominates(Copy, Later))
      return;
    Address = Copy->getRawSource();
    Later = Copy;
  }
}

bool hasMustTailCall(const Function &F) {
  return any_of(
      F, [](const BasicBlock &B) { return B.getTerminatingMustTailCall(); });
}

void forEachCall(Module &M, CallVisitor Visit) {
  TypeContext Types;
  SignatureReader Reader(M, Types);
  for (CallBase *Call : findAll<CallBase>(M))
    if (isValueForm(*Call) && !Call->isMustTailCall())
      // The lowering reports what is malformed.
      if (std::optional<Signature> Sig = expectedToOptional(Reader.read(*Call)))
        Visit(*Call, *Sig);
}

void forEachLoadedArgument(Module &M, LoadVisitor Visit) {
  forEachCall(M, [&](CallBase &Call, const Signature &Sig) {
    for (auto [Argument, Declared] : zip(Call.args(), Sig.Arguments))
      if (auto *Load = dyn_cast<LoadInst>(Argument);
          Load && Load->getType()->isAggregateType())
        Visit(*Load, *Declared.Abi);
  });
}

AllocaInst *loadFromCopy(LoadInst &Load, uint64_t Bytes) {
  IRBuilder<> Builder(&Load);
  AllocaInst *Copy =
      addLocal(*Load.getFunction(), ArrayType::get(Builder.getInt8Ty(), Bytes),
               Load.getAlign());
  Builder.CreateMemCpy(Copy, Load.getAlign(), Load.getPointerOperand(),
                       Load.getAlign(), Bytes);
  Load.setOperand(LoadInst::getPointerOperandIndex(), Copy);
  return Copy;
}

void missCalls(Module &M, function_ref<bool(CallBase &)> IsMissed) {
  forEachCall(M, [&](CallBase &Call, const Signature &Sig) {
    SmallVector<ValueType, 8> Values = Sig.Arguments;
    Values.push_back(Sig.Result);
    // The lowering would refuse the copies that a pinned value then needs.
    if (any_of(Values, [](ValueType V) { return V.IR->isAggregateType(); }) &&
        none_of(Values,
                [](ValueType V) { return V.Abi->has(AbiType::Pinned); }) &&
        IsMissed(Call))
      markLowered(Call);
  });
}

ReturnedLocals::ReturnedLocals(Function &F) {
  if (!isValueForm(F) || !F.getReturnType()->isAggregateType())
    return;
  for (BasicBlock &B : F)
    if (auto *Return = dyn_cast<ReturnInst>(B.getTerminator()))
      if (auto *Load = dyn_cast<LoadInst>(Return->getReturnValue()))
        Slot = dyn_cast<AllocaInst>(Load->getPointerOperand());
  for (Instruction &I : instructions(F)) {
    auto *Copy = dyn_cast<MemCpyInst>(&I);
    if (!Copy || Copy->getRawDest() != Slot)
      continue;
    auto *Local = dyn_cast<AllocaInst>(Copy->getRawSource());
    if (!Local || Local->getAllocatedType() != Slot->getAllocatedType())
      continue;
    Copies.push_back(Copy);
    if (!is_contained(Locals, Local))
      Locals.push_back(Local);
  }
}

Argument *hiddenPointer(Function &F) {
  return !F.isDeclaration() && F.hasParamAttribute(0, Attribute::StructRet)
             ? F.getArg(0)
             : nullptr;
}

AllocaInst *resultSlot(CallBase &Call) {
  return Call.hasStructRetAttr() ? dyn_cast<AllocaInst>(Call.getArgOperand(0))
                                 : nullptr;
}

void returnThrough(CallInst &Call, AllocaInst &Slot) {
  IRBuilder<>(Call.getNextNode())
      .CreateMemCpy(Call.getArgOperand(0), Align(), &Slot, Slot.getAlign(),
                    *Slot.getAllocationSize(Call.getDataLayout()));
  Call.setArgOperand(0, &Slot);
}

} // namespace abismith
