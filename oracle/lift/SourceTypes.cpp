#include "oracle/lift/SourceTypes.h"

#include "oracle/support/Errors.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;
using llvm::Error;

namespace abismith {

static std::optional<AbiType::Kind> getFloatKind(QualType T,
                                                 const ASTContext &AST) {
  // Elsewhere `__fp16` is for storage only, and is not passed like `_Float16`.
  if (T->isHalfType() && !AST.getTargetInfo().allowHalfArgsAndReturns())
    return std::nullopt;
  switch (llvm::APFloat::SemanticsToEnum(AST.getFloatTypeSemantics(T))) {
  case llvm::APFloat::S_IEEEhalf:
    return AbiType::Half;
  case llvm::APFloat::S_BFloat:
    return AbiType::BFloat;
  case llvm::APFloat::S_IEEEsingle:
    return AbiType::Float;
  case llvm::APFloat::S_IEEEdouble:
    return AbiType::Double;
  case llvm::APFloat::S_x87DoubleExtended:
    return AbiType::X87;
  case llvm::APFloat::S_IEEEquad:
    return AbiType::Quad;
  default:
    return std::nullopt;
  }
}

static bool isPlainVector(QualType T) {
  const auto *Vector = T->getAs<VectorType>();
  return Vector && !T->isExtVectorBoolType() &&
         llvm::is_contained(
             {VectorKind::Generic, VectorKind::Neon, VectorKind::NeonPoly},
             Vector->getVectorKind());
}

static std::optional<AbiType::Kind> getKind(QualType T, const ASTContext &AST) {
  if (T->isBooleanType())
    return AbiType::Bool;
  if (T->isBitIntType())
    return AbiType::BitInt;
  if (T->isIntegerType())
    return AbiType::Integer;
  if (T->isRealFloatingType())
    return getFloatKind(T, AST);
  if (T->isPointerType() || T->isReferenceType() || T->isBlockPointerType())
    return AbiType::Pointer;
  if (T->isNullPtrType())
    return AbiType::NullPointer;
  if (T->isMemberDataPointerType())
    return AbiType::DataMemberPointer;
  if (T->isMemberFunctionPointerType())
    return AbiType::MethodPointer;
  if (isPlainVector(T))
    return AbiType::Vector;
  if (T->isAnyComplexType())
    return AbiType::Complex;
  if (T->isConstantArrayType() || T->isIncompleteArrayType())
    return AbiType::Array;
  if (T->isAtomicType())
    return AbiType::Atomic;
  if (T->isRecordType())
    return AbiType::Record;
  return std::nullopt;
}

/// The element type, if \p T has one, and the value of AbiType::Count.
static std::pair<QualType, uint64_t> getElements(QualType T) {
  if (const auto *Array = dyn_cast<ConstantArrayType>(T))
    return {Array->getElementType(), Array->getZExtSize()};
  if (const auto *Array = dyn_cast<ArrayType>(T))
    return {Array->getElementType(), 0};
  if (const auto *Vector = dyn_cast<VectorType>(T))
    return {Vector->getElementType(), Vector->getNumElements()};
  if (const auto *Complex = dyn_cast<ComplexType>(T))
    return {Complex->getElementType(), 0};
  if (const auto *Atomic = dyn_cast<AtomicType>(T))
    return {Atomic->getValueType(), 0};
  if (const auto *Integer = dyn_cast<BitIntType>(T))
    return {{}, Integer->getNumBits()};
  return {};
}

static unsigned getFlags(const RecordDecl &Record) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  unsigned Flags = Class ? AbiType::CXX : 0;
  if (Record.isUnion())
    Flags |= AbiType::Union;
  if (Record.hasFlexibleArrayMember())
    Flags |= AbiType::Flexible;
  if (Record.hasAttr<TransparentUnionAttr>())
    Flags |= AbiType::Transparent;
  if (!Record.canPassInRegisters())
    Flags |= AbiType::Pinned;
  if (Class && !Class->hasTrivialDestructor() &&
      !Class->isParamDestroyedInCallee())
    Flags |= AbiType::CallerDestroys;
  return Flags;
}

static Member::Kind getKind(const FieldDecl &Field) {
  if (Field.isBitField())
    return Field.isUnnamedBitField() ? Member::UnnamedBitField
                                     : Member::BitField;
  return Field.hasAttr<NoUniqueAddressAttr>() ? Member::OverlappingField
                                              : Member::Field;
}

Error SourceTypes::describeRecord(const RecordDecl &Record, unsigned Depth,
                                  AbiType &Result) {
  Result.Flags = getFlags(Record);
  if (Depth == 0 && Result.has(AbiType::Pinned))
    return Error::success();

  const ASTRecordLayout &Layout = AST.getASTRecordLayout(&Record);
  Result.NaturalAlignment = Layout.getUnadjustedAlignment().getAsAlign();
  auto Add = [&](Member::Kind Is, QualType T, uint64_t Offset, uint64_t Width) {
    Result.Members.push_back({Is, nullptr, Offset, Width});
    return describe(T, Depth + 1).moveInto(Result.Members.back().Type);
  };
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record)) {
    for (const CXXBaseSpecifier &Base : Class->bases()) {
      const CXXRecordDecl *Decl = Base.getType()->getAsCXXRecordDecl();
      CharUnits Offset = Base.isVirtual() ? Layout.getVBaseClassOffset(Decl)
                                          : Layout.getBaseClassOffset(Decl);
      if (Error Failure =
              Add(Base.isVirtual() ? Member::VirtualBase : Member::Base,
                  Base.getType(), AST.toBits(Offset), 0))
        return Failure;
    }
  }
  for (const FieldDecl *Field : Record.fields())
    if (Error Failure =
            Add(getKind(*Field), Field->getType(),
                Layout.getFieldOffset(Field->getFieldIndex()),
                Field->isBitField() ? Field->getBitWidthValue() : 0))
      return Failure;
  return Error::success();
}

llvm::Expected<const AbiType *> SourceTypes::describe(QualType T,
                                                      unsigned Depth) {
  T = T.getCanonicalType().getUnqualifiedType();
  const AbiType *Found = Known.lookup(T.getTypePtr());
  if (Depth + (Found ? Found->Depth : 0) > MaxTypeDepth)
    return inputError("a type is nested more than {0} levels deep, at '{1}'",
                      MaxTypeDepth, T.getAsString());
  // A pinned record needs its members only as a part of another.
  if (Found &&
      !(Depth > 0 && Found->has(AbiType::Pinned) && Found->Members.empty()))
    return Found;

  auto Refuse = [&](const Twine &Why) {
    return llvm::createStringError(
        "the type '" + T.getAsString(AST.getPrintingPolicy()) + "' " + Why);
  };
  if (T->isVoidType())
    return Types.get({});
  if (T->isIncompleteType() && !T->isIncompleteArrayType())
    return Refuse("is incomplete");

  if (const TagDecl *Tag = T->getAsTagDecl(); Tag && Tag->isInvalidDecl())
    return Refuse("cannot be instantiated");
  QualType Plain = T;
  if (const EnumDecl *Enum = T->getAsEnumDecl())
    Plain = Enum->getIntegerType().getCanonicalType();
  std::optional<AbiType::Kind> Kind = getKind(Plain, AST);
  if (!Kind)
    return Refuse("is of a kind that the lowering does not know");

  AbiType Result{.Is = *Kind};
  auto [Element, Count] = getElements(Plain);
  Result.Count = Count;
  if (!Element.isNull())
    if (Error Failure = describe(Element, Depth + 1).moveInto(Result.Element))
      return Failure;
  if (const RecordDecl *Record = T->getAsRecordDecl())
    if (Error Failure = describeRecord(*Record, Depth, Result))
      return Failure;
  TypeInfoChars Info = AST.getTypeInfoInChars(T);
  Result.Size = Info.Width.getQuantity();
  Result.Alignment = Info.Align.getAsAlign();
  Result.Signed = Plain->isSignedIntegerType();
  Result.Character = Plain->isAnyCharacterType();

  llvm::Expected<const AbiType *> Made = Types.get(std::move(Result));
  if (Made)
    Known[T.getTypePtr()] = *Made;
  return Made;
}

} // namespace abismith
