// The half of Memory that tells what each instruction does.
#include "lowering/copies/analysis/Memory.h"

#include "lowering/copies/CopyElimination.h"
#include "lowering/copies/CopyRules.h"
#include "lowering/copies/analysis/Callees.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace abismith {

Memory::Memory(Function &F, const CopyRules &Rules, Callees &Known)
    : Rules(Rules), Known(Known), Layout(F.getDataLayout()), Paths(F, Rules),
      Unknown(Paths.size()), HasHiddenEdges(F.isPresplitCoroutine()) {
  for (Argument &Arg : F.args())
    if (Arg.hasStructRetAttr())
      Result = addressOf(&Arg).In;
  for (Position At = 0; At < Paths.size(); ++At)
    scan(At);
  for (Position At = Paths.size() - 1; At > 0; --At)
    Unknown[At - 1].Next =
        unknownEffects(At) == Effect::None ? nextUnknown(At) : At;
  // A phi's operands may be computed later than the phi itself.
  for (Position At : Phis) {
    auto &Phi = cast<PHINode>(Paths.at(At));
    for (Use &Incoming : Phi.incoming_values()) {
      if (!Paths.isReachable(*Phi.getIncomingBlock(Incoming)))
        continue;
      Address To = addressOf(Incoming);
      record(At, *To.In, makeAccess(Phi, To, Effect::Escape, std::nullopt));
    }
  }
}

static std::optional<uint64_t> fixedSize(TypeSize Size) {
  if (Size.isScalable())
    return std::nullopt;
  return Size.getFixedValue();
}

Access Memory::makeAccess(Instruction &By, const Address &To, Effect Effects,
                          std::optional<uint64_t> Size) const {
  ByteRange Bytes = Size ? To.bytes(*Size) : ByteRange();
  if (Bytes.End != ByteRange().End)
    Effects |= Effect::Exact;
  return {&By, Effects, Bytes, To.Member};
}

/// What the attributes of \p Call promise about its argument \p No.
static Effect promisedEffects(const CallBase &Call, unsigned No) {
  // A parameter that is passed by address dies with the call.
  bool Dies = Call.paramHasAttr(No, Attribute::DeadOnReturn);
  if (!Dies && !Call.doesNotCapture(No))
    return Effect::Anything;
  return Call.onlyReadsMemory(No) ? Effect::Read : Effect::ReadWrite;
}

/// What the attributes of \p Call promise about memory that it does not name.
static Effect promisedUnknownEffects(const CallBase &Call) {
  if (const auto *Bytes = dyn_cast<MemIntrinsic>(&Call))
    return Bytes->isVolatile() ? Effect::ReadWrite : Effect::None;
  MemoryEffects Rest =
      Call.getMemoryEffects().getWithoutLoc(IRMemLocation::ArgMem);
  if (!Rest.onlyReadsMemory())
    return Effect::ReadWrite;
  // Even a callee that reads nothing can compare an address with its slot's.
  bool Inert = Rest.doesNotAccessMemory() && Call.willReturn() &&
               Call.doesNotThrow() && !Call.hasStructRetAttr();
  return Inert ? Effect::None : Effect::Read;
}

Effect Memory::describeCall(CallBase &Call, Visitor Visit) {
  const CalleeSummary *Body = Known.summarise(Call.getCalledFunction());
  auto *Bytes = dyn_cast<MemIntrinsic>(&Call);
  for (Use &Operand : Call.operands()) {
    if (!Operand->getType()->isPointerTy() || isa<Function>(Operand) ||
        isa<ConstantPointerNull>(Operand))
      continue;
    unsigned No = Operand.getOperandNo();
    Effect Effects = Effect::Anything;
    std::optional<uint64_t> Size;
    if (!Call.isArgOperand(&Operand) || (isa<IntrinsicInst>(Call) && !Bytes)) {
      Effects |= Effect::Anchor;
    } else if (Bytes) {
      Effects = No == 0 ? Effect::Write : Effect::Read;
      if (auto *Length = dyn_cast<ConstantInt>(Bytes->getLength()))
        Size = Length->getLimitedValue();
    } else if (Type *Passed = Call.getParamByValType(No)) {
      Effects = Effect::Read | Effect::Early;
      Size = fixedSize(Layout.getTypeAllocSize(Passed));
    } else if (Type *Returned = Call.getParamStructRetType(No)) {
      if (!Call.hasMetadata(PinnedMetadata)) {
        Effects = Effect::Write;
        Size = fixedSize(Layout.getTypeAllocSize(Returned));
      }
    } else {
      Effects = promisedEffects(Call, No);
      if (Body && No < Body->Arguments.size())
        Effects &= Body->Arguments[No];
      if (Call.paramHasAttr(No, Attribute::DeadOnReturn))
        Effects |= Effect::Write;
    }
    if (Call.isMustTailCall())
      Effects |= Effect::Anchor;
    Address To = addressOf(Operand);
    if (Effects != Effect::None)
      Visit(*To.In, makeAccess(Call, To, Effects, Size));
  }
  if (!Body || Body->HasUnknownEffects)
    return promisedUnknownEffects(Call);
  for (GlobalVariable *Global : Body->Globals)
    Visit(*addressOf(Global).In, {&Call, Effect::ReadWrite});
  return Effect::None;
}

/// Follows a pointer through a variable, if \p I is the load or store that
/// does so.
bool Memory::scanSpill(Instruction &I) {
  Value *Slot = getLoadStorePointerOperand(&I);
  if (addressOf(Slot).In->Is != Object::Kind::Variable)
    return false;
  auto [Entry, IsFirst] = Spills.try_emplace(Slot);
  auto *Store = dyn_cast<StoreInst>(&I);
  if (!Store) {
    if (Entry->second) {
      Address Held = addressOf(Entry->second);
      Addresses.try_emplace(&I, Held);
    }
    return true;
  }
  Value *Stored = Store->getValueOperand();
  if (!Stored->getType()->isPointerTy())
    return true;
  if (IsFirst && all_of(Slot->users(), [&](const User *U) {
        return U == Store || isa<LifetimeIntrinsic>(U) ||
               (isa<LoadInst>(U) && U->getType() == Stored->getType());
      }))
    Entry->second = Stored;
  return Entry->second != nullptr;
}

void Memory::scanCopy(MemTransferInst &Copy, Position At) {
  Copies.push_back(At);
  Object &From = *addressOf(Copy.getRawSource()).In;
  Object &To = *addressOf(Copy.getRawDest()).In;
  ++From.CopiesOut;
  From.HasOutsideCopy |= !To.isOwned();
  To.HasOutsideCopy |= From.Is != Object::Kind::Local;
}

void Memory::scan(Position At) {
  Instruction &I = Paths.at(At);
  auto Record = [&](Object &Touched, const Access &Use) {
    record(At, Touched, Use);
  };
  auto Touch = [&](Value *Pointer, Effect Effects,
                   std::optional<uint64_t> Size = std::nullopt) {
    Address To = addressOf(Pointer);
    Record(*To.In, makeAccess(I, To, Effects, Size));
  };

  if (auto *Marker = dyn_cast<LifetimeIntrinsic>(&I)) {
    if (Object &Marked = *addressOf(Marker->getOperand(0)).In; Marked.isOwned())
      Marked.Markers.emplace(At, Marker);
    return;
  }
  for (Value *Operand : I.operands())
    if (isa<AllocaInst>(Operand))
      addressOf(Operand).In->noteUse(At);
  HasAliasScopes |= I.hasMetadata(LLVMContext::MD_noalias);

  if (auto *Call = dyn_cast<CallBase>(&I)) {
    if (auto *Copy = dyn_cast<MemTransferInst>(Call))
      scanCopy(*Copy, At);
    HasHiddenEdges |= Rules.returnsAgain(*Call);
    recordUnknown(At, describeCall(*Call, Record));
  } else if (isa<GetElementPtrInst>(I) && I.getType()->isPointerTy()) {
    addressOf(&I);
  } else if (isa<LoadInst, StoreInst>(I)) {
    if (scanSpill(I))
      return;
    auto *Store = dyn_cast<StoreInst>(&I);
    if (Store && Store->getValueOperand()->getType()->isPointerTy())
      Touch(Store->getValueOperand(), Effect::Escape);
    // An aggregate store leaves its padding as it was.
    Type *Accessed = getLoadStoreType(&I);
    Touch(getLoadStorePointerOperand(&I), Store ? Effect::Write : Effect::Read,
          Accessed->isAggregateType()
              ? std::nullopt
              : fixedSize(Layout.getTypeStoreSize(Accessed)));
    if (I.isAtomic() || I.isVolatile())
      recordUnknown(At, Effect::ReadWrite);
  } else if (auto *Phi = dyn_cast<PHINode>(&I)) {
    if (Phi->getType()->isPointerTy())
      Phis.push_back(At);
  } else {
    for (Value *Operand : I.operands())
      if (Operand->getType()->isPointerTy())
        Touch(Operand,
              I.mayReadOrWriteMemory() ? Effect::Anything : Effect::Escape);
    if (I.mayReadOrWriteMemory() || I.mayThrow())
      recordUnknown(At, Effect::ReadWrite);
    if (isa<ReturnInst>(I) && Result)
      Record(*Result, {&I, Effect::Read});
  }
}

static bool needsMemory(const Access &Use) {
  const auto *Call = dyn_cast<CallBase>(Use.By);
  if (!Call || isa<MemIntrinsic>(Call))
    return !hasAny(Use.Effects, Effect::Exact);
  const Function *Callee = Call->getCalledFunction();
  return hasAny(Use.Effects, Effect::Escape) || !Callee || Callee->empty() ||
         Call->isNoInline();
}

void Memory::record(Position At, Object &Touched, const Access &Use) {
  Touched.Effects |= Use.Effects;
  if (Touched.Is == Object::Kind::Unknown)
    recordUnknown(At, Use.Effects);
  if (!Touched.isOwned())
    return;
  Touched.Accesses.emplace_hint(Touched.Accesses.end(), At, Use);
  Touched.noteUse(At);
  Touched.NeedsMemory |= needsMemory(Use);
  if (Rules.exposes(Use))
    Touched.FirstEscape = std::min(Touched.FirstEscape, At);
}

void Memory::recordUnknown(Position At, Effect Effects) {
  Unknown[At].Effects |= Effects & Effect::ReadWrite;
}

} // namespace abismith
