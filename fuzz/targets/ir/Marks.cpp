// The strategies that change attributes and metadata.
#include "fuzz/targets/Engine.h"
#include "fuzz/targets/ir/Editor.h"
#include "fuzz/targets/ir/Strategies.h"
#include "lowering/ValueForm.h"
#include "lowering/copies/CopyElimination.h"

using namespace llvm;

namespace abismith {

static Align anyAlignment(Random &R) { return Align(1U << R.below(7)); }

void markAccess(Editor &E) {
  Instruction *I = E.anyInstruction<LoadInst, StoreInst, AllocaInst>();
  if (!I)
    return;
  if (auto *Local = dyn_cast<AllocaInst>(I))
    return Local->setAlignment(anyAlignment(E.R));
  auto *Load = dyn_cast<LoadInst>(I);
  switch (E.R.below(4)) {
  case 0:
    return setLoadStoreAlignment(I, anyAlignment(E.R));
  case 1:
    return Load ? Load->setVolatile(true)
                : cast<StoreInst>(I)->setVolatile(true);
  case 2:
    return setAccessedBytes(*I, E.R.below(33));
  default:
    return I->setMetadata(InitMetadata, MDNode::get(E.getContext(), {}));
  }
}

/// Calls \p Visit with some function or some call.
static void onAnySite(Editor &E, auto Visit) {
  if (Instruction *Call =
          E.R.chance(40) ? E.anyInstruction<CallBase>() : nullptr)
    Visit(*cast<CallBase>(Call));
  else
    Visit(*std::next(E.M.begin(), E.R.below(E.M.size())));
}

static Attribute anyValueAttribute(Editor &E) {
  using enum Attribute::AttrKind;
  if (E.R.chance(15))
    return Attribute::get(E.getContext(),
                          E.R.oneOf(std::array{ByVal, StructRet}),
                          E.anyAggregate());
  if (E.R.chance(15))
    return Attribute::getWithCaptureInfo(E.getContext(), CaptureInfo::none());
  return Attribute::get(
      E.getContext(), E.R.oneOf(std::array{ZExt, SExt, NoUndef, InReg, NoAlias,
                                           ReadOnly, Returned, Nest}));
}

void addAttribute(Editor &E) {
  using enum Attribute::AttrKind;
  onAnySite(E, [&](auto &Site) {
    switch (E.R.below(6)) {
    case 0:
      return Site.setMemoryEffects(
          E.R.oneOf(std::array{MemoryEffects::none(), MemoryEffects::readOnly(),
                               MemoryEffects::argMemOnly()}));
    case 1:
      return Site.addFnAttr(E.R.oneOf(std::array{
          NoUnwind, WillReturn, ReturnsTwice, NoReturn, Speculatable, Naked}));
    case 2:
      return Site.setCallingConv(
          E.R.oneOf(std::array{CallingConv::Fast, CallingConv::Win64,
                               CallingConv::PreserveMost, CallingConv::Tail}));
    case 3:
      return markLowered(Site);
    default:
      // LLVM's parser refuses a parameter's attribute on a result. Its
      // verifier may first follow a `returned` there, and crash.
      Attribute Added = anyValueAttribute(E);
      unsigned Index = E.R.below(Site.arg_size() + 1);
      if (Index != AttributeList::ReturnIndex ||
          Attribute::canUseAsRetAttr(Added.getKindAsEnum()))
        Site.addAttributeAtIndex(Index, Added);
    }
  });
}

/// \p T with something that its LLVM type cannot say, if that is possible.
static const AbiType *vary(const AbiType *T, TypeContext &Types, Random &R) {
  AbiType Other = *T;
  Member *Part = Other.Members.empty() ? nullptr : &R.oneOf(Other.Members);
  if (Other.Is == AbiType::Record && (!Part || R.chance(60))) {
    Other.Flags ^= R.chance(50) ? unsigned(AbiType::Pinned) : R.below(64);
  } else if (Part && R.chance(40)) {
    Part->Type = vary(Part->Type, Types, R);
  } else if (Part) {
    Part->Is = Member::Kind(R.below(Member::VirtualBase + 1));
    Part->BitWidth = Part->isBitField() ? R.below(65) : 0;
    Part->BitOffset *= R.below(2);
  } else if (R.chance(50)) {
    Other.Is = AbiType::Kind(R.below(AbiType::Opaque + 1));
  } else {
    Other.Alignment = anyAlignment(R);
  }
  return expectedToOptional(Types.get(Other)).value_or(T);
}

void describeSignature(Editor &E) {
  onAnySite(E, [&](auto &Site) {
    TypeContext Types;
    auto Sig = expectedToOptional(SignatureReader(E.M, Types).read(Site));
    if (!Sig)
      return;
    for (ValueType &Value :
         concat<ValueType>(MutableArrayRef(Sig->Result), Sig->Arguments))
      if (E.R.chance(50))
        Value.Abi = vary(Value.Abi, Types, E.R);
    Sig->VectorBytes = 16U << E.R.below(3);
    SignatureWriter(E.M).write(Site, *Sig);
  });
}

/// \p Node with one operand, at any depth, dropped, repeated or replaced.
static MDNode *damage(const MDNode &Node, Editor &E) {
  SmallVector<Metadata *> Operands(Node.operands());
  if (Operands.empty())
    return nullptr;
  Metadata *&Victim = E.R.oneOf(Operands);
  if (auto *Inner = dyn_cast_if_present<MDNode>(Victim);
      Inner && E.R.chance(80))
    Victim = damage(*Inner, E);
  else if (E.R.chance(50))
    Victim = ConstantAsMetadata::get(
        E.getInt64(E.R.next() >> E.R.oneOf(std::array{0, 20, 56, 60, 62})));
  else if (E.R.chance(60))
    Victim = E.R.chance(80) ? E.R.oneOf(Operands) : nullptr;
  else
    Operands.erase(&Victim);
  return MDNode::get(E.getContext(), Operands);
}

void damageSignature(Editor &E) {
  onAnySite(E, [&](auto &Site) {
    if (MDNode *Node = Site.getMetadata(SignatureMetadata))
      Site.setMetadata(SignatureMetadata, damage(*Node, E));
  });
}

void changeTarget(Editor &E) {
  const Triple &Chosen = E.R.oneOf(loweredTriples());
  E.M.setTargetTriple(Chosen);
  E.M.setDataLayout(Chosen.computeDataLayout());
}

} // namespace abismith
