#include "oracle/frontend/Footprint.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace abismith {
namespace {

/// Hands out registers to scalars while they last, and then stack slots.
struct Allocator {
  const DataLayout &Layout;
  unsigned IntegerRegisters, FloatRegisters;
  Footprint::Usage Used;

  void push(uint64_t Bytes) {
    Used.StackBytes += alignTo(Bytes, Layout.getPointerSize());
  }

  void add(Type *T, AttributeSet Attributes) {
    if (Type *Copied = Attributes.getByValType())
      return push(Layout.getTypeAllocSize(Copied));
    if (T->isArrayTy()) {
      for (uint64_t I = 0; I < T->getArrayNumElements(); ++I)
        add(T->getArrayElementType(), {});
    } else if (T->isStructTy()) {
      for (Type *Element : T->subtypes())
        add(Element, {});
    } else if (T->isIntOrPtrTy()) {
      addInteger(T, Attributes);
    } else if (!T->isX86_FP80Ty() && !T->isVoidTy() &&
               Used.Floats < FloatRegisters) {
      ++Used.Floats;
    } else if (T->isSized()) {
      push(Layout.getTypeAllocSize(T).getKnownMinValue());
    }
  }

  void addInteger(Type *T, AttributeSet Attributes) {
    uint64_t Bytes = Layout.getTypeStoreSize(T);
    // Extending what fills a register changes nothing.
    bool IsNarrow = Layout.getTypeSizeInBits(T) < Layout.getPointerSizeInBits();
    Attribute::AttrKind Extension = Attribute::None;
    for (Attribute::AttrKind Kind : {Attribute::SExt, Attribute::ZExt})
      if (IsNarrow && Attributes.hasAttribute(Kind))
        Extension = Kind;
    for (uint64_t At = 0; At < Bytes; At += Layout.getPointerSize()) {
      if (Used.Integers.size() < IntegerRegisters ||
          Attributes.hasAttribute(Attribute::InReg))
        Used.Integers.push_back(Extension);
      else
        push(1);
    }
  }
};

} // namespace

Footprint::Footprint(const IRSignature &Sig, const Module &M)
    : Convention(Sig.Convention) {
  Allocator Out{M.getDataLayout(), ~0U, ~0U, {}};
  Out.add(Sig.Result, Sig.Attributes.getRetAttrs());
  Result = std::move(Out.Used);

  // AArch64 and RISC-V have eight argument registers of each kind.
  Allocator In{M.getDataLayout(), 8, 8, {}};
  if (M.getTargetTriple().getArch() == Triple::x86_64)
    In.IntegerRegisters = 6;
  if (M.getTargetTriple().getArch() == Triple::x86)
    In.IntegerRegisters = In.FloatRegisters = 0;
  for (auto [I, Parameter] : enumerate(Sig.Parameters))
    In.add(Parameter, Sig.Attributes.getParamAttrs(I));
  Parameters = std::move(In.Used);
  HasHiddenPointer = Sig.Attributes.hasAttrSomewhere(Attribute::StructRet);
}

static std::optional<StringRef> findDifference(const Footprint::Usage &Expected,
                                               const Footprint::Usage &Actual,
                                               StringRef Placement) {
  if (Expected.Integers.size() != Actual.Integers.size() ||
      Expected.Floats != Actual.Floats ||
      Expected.StackBytes != Actual.StackBytes)
    return Placement;
  for (auto [Wanted, Got] : zip(Expected.Integers, Actual.Integers))
    if (Wanted != Got)
      return Attribute::getNameFromAttrKind(Wanted ? Wanted : Got);
  return std::nullopt;
}

std::optional<StringRef> findDifference(const Footprint &Expected,
                                        const Footprint &Actual) {
  if (Expected.Convention != Actual.Convention)
    return "calling convention";
  if (Expected.HasHiddenPointer != Actual.HasHiddenPointer)
    return "sret";
  if (auto What = findDifference(Expected.Result, Actual.Result, "result type"))
    return What;
  return findDifference(Expected.Parameters, Actual.Parameters,
                        "parameter type");
}

} // namespace abismith
