#include "lowering/abi/Target.h"

#include "lowering/abi/Layout.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace abismith {

#define TARGET(ARCH, GETTER) const Target &GETTER();
#include "lowering/targets/Targets.def"

Expected<const Target &> findTarget(const Triple &Triple) {
  bool IsILP32 = Triple.isX32() || Triple.getEnvironment() == Triple::GNUILP32;
  SmallVector<StringRef> Names;
#define TARGET(ARCH, GETTER)                                                   \
  if (Triple.getArch() == Triple::ARCH && Triple.isOSBinFormatELF() &&         \
      !IsILP32)                                                                \
    return GETTER();                                                           \
  Names.push_back(#ARCH "-linux-gnu");
#include "lowering/targets/Targets.def"
  return createStringError("there is no lowering for the target '" +
                           Triple.str() + "'; there is for " +
                           join(Names, ", "));
}

StringRef getKindName(Passing::Kind Is) {
  static constexpr StringLiteral Names[] = {"direct", "extend",     "ignore",
                                            "byval",  "by-address", "in-place",
                                            "expand"};
  return Names[Is];
}

static void addPieces(ValueType Value, const Passing &How,
                      const DataLayout &Layout,
                      SmallVectorImpl<Piece> &Pieces) {
  if (How.isIndirect()) {
    Pieces.push_back({PointerType::getUnqual(Value.IR->getContext())});
  } else if (How.Is == Passing::Expand) {
    append_range(Pieces, getLeaves(Value.IR, 0, Layout));
  } else if (How.isDirect()) {
    if (How.Coerced->isStructTy() && How.Flatten)
      forEachElement(How.Coerced, Layout, [&](unsigned, Piece Element) {
        Pieces.push_back({Element.Type, How.Offset + Element.Offset});
      });
    else
      Pieces.push_back({How.Coerced, How.Offset});
  }
}

static AttributeSet getAttributes(ValueType Value, const Passing &How,
                                  bool IsResult, const DataLayout &Layout) {
  LLVMContext &Context = Value.IR->getContext();
  AttrBuilder Attrs(Context);
  if (How.Is == Passing::Extend) {
    Attrs.addAttribute(How.Signed ? Attribute::SExt : Attribute::ZExt);
  } else if (How.Is == Passing::Direct) {
    Attrs.addStackAlignmentAttr(How.Alignment);
  } else if (How.isIndirect() && IsResult) {
    Attrs.addStructRetAttr(getMemoryType(Value, Layout))
        .addAlignmentAttr(How.Alignment)
        .addAttribute(Attribute::Writable)
        .addAttribute(Attribute::DeadOnUnwind);
  } else if (How.Is == Passing::ByVal) {
    Attrs.addByValAttr(getMemoryType(Value, Layout))
        .addAlignmentAttr(How.Alignment);
  } else if (How.isIndirect() && !Value.Abi->has(AbiType::CallerDestroys)) {
    Attrs.addAttribute(Attribute::DeadOnReturn);
  }
  return AttributeSet::get(Context, Attrs);
}

LoweredSignature lowerSignature(const Signature &Sig,
                                const Classification &Classes,
                                const DataLayout &Layout) {
  LLVMContext &Context = Sig.Result.IR->getContext();
  LoweredSignature Lowered;
  SmallVector<AttributeSet, 8> ParamAttrs;
  auto Add = [&](ValueType Value, const Passing &How, bool IsResult) {
    addPieces(Value, How, Layout, Lowered.Pieces);
    ParamAttrs.resize(Lowered.Pieces.size(),
                      getAttributes(Value, How, IsResult, Layout));
  };

  Type *Result = Type::getVoidTy(Context);
  AttributeSet ResultAttrs;
  if (Classes.Result.isIndirect()) {
    Add(Sig.Result, Classes.Result, /*IsResult=*/true);
  } else if (Classes.Result.isDirect()) {
    Result = Classes.Result.Coerced;
    ResultAttrs =
        getAttributes(Sig.Result, Classes.Result, /*IsResult=*/true, Layout);
  }

  Lowered.Starts.push_back(Lowered.Pieces.size());
  for (auto [Value, How] : zip_equal(Sig.Arguments, Classes.Arguments)) {
    Add(Value, How, /*IsResult=*/false);
    Lowered.Starts.push_back(Lowered.Pieces.size());
  }

  SmallVector<Type *, 8> Params;
  for (unsigned I = 0; I != Lowered.Starts[Sig.NumFixed]; ++I)
    Params.push_back(Lowered.Pieces[I].Type);
  Lowered.Type = FunctionType::get(Result, Params, Sig.IsVariadic);
  Lowered.Attributes = AttributeList::get(Context, {}, ResultAttrs, ParamAttrs);
  return Lowered;
}

} // namespace abismith
