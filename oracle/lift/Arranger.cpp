#include "oracle/lift/Arranger.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Module.h"

using namespace clang;
using CodeGen::ABIArgInfo;
using CodeGen::RequiredArgs;
using llvm::Error;

namespace abismith {

Arranger::Arranger(CodeGenerator &Generator, ASTContext &AST,
                   TypeContext &Types)
    : Generator(Generator), AST(AST), Source(AST, Types),
      Layout(Generator.GetModule()->getDataLayout()) {}

static std::optional<Passing> getPassing(const ABIArgInfo &Info,
                                         const AbiType &Type, bool IsResult) {
  if (Info.getPaddingType())
    return std::nullopt;
  if (Info.isIgnore())
    return Passing::ignore();
  if (Info.isExpand())
    return Passing::expand();
  if (!(Info.isDirect() || Info.isExtend() || Info.isIndirect()) ||
      Info.getInReg())
    return std::nullopt;

  if (Info.isIndirect()) {
    Passing::Kind Is =
        Type.has(AbiType::Pinned) ? Passing::InPlace : Passing::ByAddress;
    if (!IsResult && Info.getIndirectByVal())
      Is = Passing::ByVal;
    return Passing::indirect(Is, Info.getIndirectAlign().getAsAlign());
  }
  Passing How = Passing::direct(Info.getCoerceToType(), Info.getDirectOffset());
  How.Flatten = !Info.isDirect() || Info.getCanBeFlattened();
  How.Alignment = llvm::MaybeAlign(Info.getDirectAlign());
  if (Info.isExtend()) {
    How.Is = Passing::Extend;
    How.Signed = Info.isSignExt();
  }
  return How;
}

llvm::Expected<ValueType> Arranger::convert(QualType T) {
  ValueType Value;
  if (Error Failure = Source.describe(T).moveInto(Value.Abi))
    return Failure;
  llvm::LLVMContext &Context = Generator.GetModule()->getContext();
  if (Value.Abi->Is == AbiType::Void)
    Value.IR = llvm::Type::getVoidTy(Context);
  else if (Value.Abi->Is == AbiType::Bool)
    Value.IR = llvm::Type::getInt1Ty(Context);
  else if (Value.Abi->Is == AbiType::BitInt)
    Value.IR = llvm::Type::getIntNTy(Context, Value.Abi->Count);
  else
    Value.IR = CodeGen::convertTypeForMemory(Generator.CGM(), T);
  return Value;
}

llvm::Expected<const Arrangement &> Arranger::arrange(const Prototype &P) {
  // Types come first, because clang crashes on one that it cannot pass.
  Signature Sig;
  CanQualType Result = AST.getCanonicalType(P.Result).getUnqualifiedType();
  if (Error Failure = convert(Result).moveInto(Sig.Result))
    return Failure;
  SmallVector<CanQualType, 8> Arguments;
  for (QualType T : P.Arguments) {
    if (T->isVoidType())
      return llvm::createStringError("an argument is void");
    Arguments.push_back(AST.getCanonicalParamType(T));
    if (Error Failure =
            convert(Arguments.back()).moveInto(Sig.Arguments.emplace_back()))
      return Failure;
  }

  const CodeGen::CGFunctionInfo &Info = CodeGen::arrangeFreeFunctionCall(
      Generator.CGM(), Result, Arguments, P.Convention,
      P.NumFixed ? RequiredArgs(*P.NumFixed) : RequiredArgs::All);
  std::unique_ptr<Arrangement> &Entry = Known[&Info];
  if (Entry)
    return *Entry;

  Sig.NumFixed = Info.getNumRequiredArgs();
  Sig.IsVariadic = Info.isVariadic();
  Sig.Convention = Info.getEffectiveCallingConvention();
  Sig.VectorBytes = llvm::StringSwitch<unsigned>(AST.getTargetInfo().getABI())
                        .Case("avx", 32)
                        .Case("avx512", 64)
                        .Default(16);

  Classification Clang;
  bool AllKnown = true;
  auto Get = [&](const ABIArgInfo &Info, ValueType Value, bool IsResult) {
    std::optional<Passing> How = getPassing(Info, *Value.Abi, IsResult);
    AllKnown &= How.has_value();
    return How.value_or(Passing());
  };
  Clang.Result = Get(Info.getReturnInfo(), Sig.Result, true);
  for (auto [Argument, Value] : llvm::zip(Info.arguments(), Sig.Arguments))
    Clang.Arguments.push_back(Get(Argument.info, Value, false));
  if (!AllKnown)
    return llvm::createStringError(
        "clang passes a value in a way that the lowering does not know");

  Entry = std::make_unique<Arrangement>();
  Entry->Lowered = lowerSignature(Sig, Clang, Layout);
  Entry->ResultPiece = {Clang.Result.Coerced, Clang.Result.Offset};
  Entry->Sig = std::move(Sig);
  Entry->Clang = std::move(Clang);
  if (!Result->isVoidType())
    Entry->ResultDataSize =
        AST.getTypeInfoDataSizeInChars(Result).Width.getQuantity();
  Entry->HasAggregate = P.hasAggregate();
  return *Entry;
}

} // namespace abismith
