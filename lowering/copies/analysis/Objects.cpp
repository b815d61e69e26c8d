// The half of Memory that tells which object a pointer points into.
#include "lowering/copies/analysis/Memory.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace abismith {

/// Offsets and sizes beyond this count as unknown, so that no sum overflows.
static constexpr int64_t Largest = int64_t(1) << 48;

ByteRange Address::bytes(uint64_t Size) const {
  if (!Offset || Size > Largest)
    return {};
  return {*Offset, *Offset + int64_t(Size)};
}

Address Address::movedTo(const Address &Home) const {
  Address Moved = {Home.In, std::nullopt, Home.Member, Pointee};
  if (!Home.Offset)
    return Moved;
  if (Offset)
    Moved.Offset = *Home.Offset + *Offset;
  if (Member.End != ByteRange().End)
    Moved.Member = {*Home.Offset + Member.Begin, *Home.Offset + Member.End};
  return Moved;
}

void Object::noteUse(Position At) {
  FirstUse = std::min(FirstUse, At);
  LastUse = std::max(LastUse, At);
}

/// Whether the function may use \p Arg as it would a local.
static bool isScratch(const Argument &Arg) {
  const Function &F = *Arg.getParent();
  return !Arg.onlyReadsMemory() && !Arg.hasAttribute(Attribute::WriteOnly) &&
         !Arg.hasAttribute(Attribute::Captures) &&
         isModAndRefSet(F.getMemoryEffects().getModRef(IRMemLocation::ArgMem));
}

Object &Memory::createObject(Value &Base) {
  using enum Object::Kind;
  Object &New = Objects.emplace_back(Object{Unknown, &Base});
  auto Own = [&](Object::Kind Is, Type *Allocated, Align Alignment) {
    TypeSize Size = Layout.getTypeAllocSize(Allocated);
    if (Size.isScalable() || Size.getFixedValue() > Largest)
      return;
    New.Is = Is;
    New.Allocated = Allocated;
    New.Size = Size.getFixedValue();
    New.Alignment = Alignment;
  };
  if (auto *Slot = dyn_cast<AllocaInst>(&Base)) {
    if (isPlainVariable(*Slot))
      New.Is = Variable;
    else if (Slot->isStaticAlloca() && !Slot->isArrayAllocation() &&
             !Slot->isSwiftError())
      Own(Local, Slot->getAllocatedType(), Slot->getAlign());
  } else if (auto *Arg = dyn_cast<llvm::Argument>(&Base)) {
    New.Is = Argument;
    Align Alignment = Arg->getParamAlign().valueOrOne();
    if (Arg->hasByValAttr() && isScratch(*Arg))
      Own(Parameter, Arg->getParamByValType(), Alignment);
    else if (Arg->hasStructRetAttr() && Arg->hasNoAliasAttr() &&
             isScratch(*Arg))
      Own(Result, Arg->getParamStructRetType(), Alignment);
  } else if (auto *Named = dyn_cast<GlobalVariable>(&Base)) {
    New.Is = Global;
    New.Allocated = Named->getValueType();
  }
  return New;
}

Address Memory::offsetBy(Address Base, const GEPOperator &Step) const {
  APInt Delta(Layout.getIndexTypeSizeInBits(Step.getType()), 0);
  if (Base.Offset && Step.accumulateConstantOffset(Layout, Delta) &&
      Delta.abs().ult(Largest - std::abs(*Base.Offset)))
    *Base.Offset += Delta.getSExtValue();
  else
    Base.Offset.reset();
  Base.Pointee = Step.getResultElementType();
  if (Base.Offset && Step.getNumIndices() == 2 &&
      Step.getSourceElementType()->isStructTy())
    Base.Member =
        Base.bytes(Layout.getTypeAllocSize(Base.Pointee).getKnownMinValue());
  return Base;
}

Address Memory::addressOf(Value *Pointer) {
  auto Entry = Addresses.find(Pointer);
  if (Entry == Addresses.end()) {
    // The scan meets an instruction's operands first, so this recurses only
    // through constant expressions.
    Address New;
    if (auto *Step = dyn_cast<GEPOperator>(Pointer)) {
      New = offsetBy(addressOf(Step->getPointerOperand()), *Step);
    } else {
      Object &Root = createObject(*Pointer);
      New = {&Root, 0, {}, Root.Allocated};
    }
    Entry = Addresses.try_emplace(Pointer, New).first;
  }
  Address &Found = Entry->second;
  while (Found.In->Home)
    Found = Found.movedTo(*Found.In->Home);
  return Found;
}

void Memory::markIdle(Position At, Object &Guest, Object &Host) {
  auto &Copy = cast<MemTransferInst>(Paths.at(At));
  Idle.insert(&Copy);
  --addressOf(Copy.getRawSource()).In->CopiesOut;
  Guest.Accesses.erase(At);
  Host.Accesses.erase(At);
}

void Memory::dropMarkers(Object &Marked) {
  for (Use &U : make_early_inc_range(Marked.Base->uses()))
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U.getUser())) {
      U.set(PoisonValue::get(U->getType()));
      DroppedMarkers.push_back(Marker);
    }
  Marked.Markers.clear();
}

void Memory::move(Object &Guest, const Address &Home, Value *Pointer) {
  Object &Host = *Home.In;
  Addresses.try_emplace(Pointer, Home);
  Guest.Home = Home;
  Host.Effects |= Guest.Effects;
  if (!Host.isOwned())
    return;

  Host.NeedsMemory |= Guest.NeedsMemory || !Home.Offset;
  Host.HasOutsideCopy |= Guest.HasOutsideCopy;
  Host.CopiesOut += Guest.CopiesOut;
  Host.HasUnnumberedUses |= Guest.HasUnnumberedUses;
  Host.noteUse(Guest.FirstUse);
  Host.noteUse(Guest.LastUse);
  Host.FirstEscape = std::min(Host.FirstEscape, Guest.FirstEscape);
  ByteRange Whole = Address{&Guest, 0}.bytes(Guest.Size);
  for (auto &[At, Use] : Guest.Accesses) {
    Use.Member = Address{&Guest, 0, Use.Member}.movedTo(Home).Member;
    if (!Home.Offset || !Whole.covers(Use.Bytes)) {
      Use.Bytes = Home.bytes(Guest.Size);
      Use.Effects &= ~Effect::Exact;
    } else {
      Use.Bytes.Begin += *Home.Offset;
      Use.Bytes.End += *Home.Offset;
    }
  }
  Host.Accesses.merge(Guest.Accesses);
}

} // namespace abismith
