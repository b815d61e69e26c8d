#include "oracle/frontend/Crossings.h"

#include "oracle/frontend/Parse.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/QualTypeNames.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace abismith {
namespace {

/// A value that is larger travels in memory, and its start tells where.
constexpr uint64_t MaxBytes = 128;
constexpr size_t MaxFunctions = 32;

class CrossingFinder : public DynamicRecursiveASTVisitor {
public:
  explicit CrossingFinder(ASTContext &AST) : AST(AST) {}

  bool TraverseDecl(Decl *D) override {
    if (!isa_and_nonnull<TranslationUnitDecl>(D) &&
        (!D || !AST.getSourceManager().isInMainFile(D->getLocation())))
      return true;
    auto *F = dyn_cast<FunctionDecl>(D);
    if (!F)
      return DynamicRecursiveASTVisitor::TraverseDecl(D);
    if (!F->doesThisDeclarationHaveABody() || !F->isExternallyVisible() ||
        F->isInlined() || F->isTemplated())
      return true;

    Crossing &C = Found.Functions.emplace_back();
    C.Name = F->getNameAsString();
    if (const auto *Target = F->getAttr<TargetAttr>())
      C.Attributes =
          ("__attribute__((target(\"" + Target->getFeaturesStr() + "\")))")
              .str();
    if (!F->getReturnType()->isVoidType())
      C.Result = describe(F->getReturnType());
    for (const ParmVarDecl *Parameter : F->parameters())
      C.Arguments.push_back(describe(Parameter->getType()));
    C.NumFixed = C.Arguments.size();
    C.IsVariadic = F->isVariadic();
    const auto *Method = dyn_cast<CXXMethodDecl>(F);
    C.HasThis = Method && Method->isImplicitObjectMemberFunction();
    if (C.IsVariadic)
      TraverseStmt(F->getBody());
    return Found.Functions.size() < MaxFunctions;
  }

  bool VisitVAArgExpr(VAArgExpr *E) override {
    if (!Found.Functions.empty())
      Found.Functions.back().Arguments.push_back(describe(E->getType()));
    return true;
  }

  Crossings Found;

private:
  std::string spell(QualType T) const {
    PrintingPolicy Policy = AST.getPrintingPolicy();
    return AST.getLangOpts().CPlusPlus
               ? TypeName::getFullyQualifiedName(T, AST, Policy)
               : T.getAsString(Policy);
  }

  CrossingValue describe(QualType T) {
    T = T.getUnqualifiedType();
    CrossingValue V{spell(T), spell(T)};
    if (T->isReferenceType() || T->isPointerType()) {
      V.StandIn = "void *";
      T = AST.VoidPtrTy;
    } else if (T->isBooleanType()) {
      V.StandIn = "unsigned char";
    } else {
      V.IsNarrow = T->isIntegralOrEnumerationType() && !T->isBitIntType() &&
                   AST.getTypeSize(T) < AST.getTypeSize(AST.IntTy);
    }
    V.IsRecord = T->isRecordType();
    V.Data.resize(std::min(MaxBytes, AST.getTypeSize(T) / 8));
    markData(T, 0, V.Data);
    noteRecords(T);
    return V;
  }

  void markBits(uint64_t Offset, uint64_t Bits, llvm::BitVector &Data) const {
    uint64_t End =
        std::min<uint64_t>(llvm::divideCeil(Offset + Bits, 8), Data.size());
    if (Bits && Offset / 8 < End)
      Data.set(Offset / 8, End);
  }

  void markData(QualType T, uint64_t Offset, llvm::BitVector &Data) {
    if (Offset / 8 >= Data.size() || ++Steps > MaxSteps)
      return;
    if (const ConstantArrayType *Array = AST.getAsConstantArrayType(T)) {
      uint64_t Stride = AST.getTypeSize(Array->getElementType());
      for (uint64_t I = 0; I < std::min(Array->getZExtSize(), MaxBytes); ++I)
        markData(Array->getElementType(), Offset + I * Stride, Data);
    } else if (const auto *Complex = T->getAs<ComplexType>()) {
      markData(Complex->getElementType(), Offset, Data);
      markData(Complex->getElementType(), Offset + AST.getTypeSize(T) / 2,
               Data);
    } else if (const auto *Atomic = T->getAs<AtomicType>()) {
      markData(Atomic->getValueType(), Offset, Data);
    } else if (const RecordDecl *Record = T->getAsRecordDecl()) {
      markRecord(*Record, Offset, Data);
    } else if (T->isRealFloatingType()) {
      markBits(Offset,
               llvm::APFloat::getSizeInBits(AST.getFloatTypeSemantics(T)),
               Data);
    } else if (!T->isIncompleteArrayType()) {
      // The top byte of a _BitInt may be extended on its way.
      markBits(Offset,
               T->isBitIntType() ? AST.getIntWidth(T) & ~7U
                                 : AST.getTypeSize(T),
               Data);
    }
  }

  void markRecord(const RecordDecl &Record, uint64_t Offset,
                  llvm::BitVector &Data) {
    const ASTRecordLayout &Layout = AST.getASTRecordLayout(&Record);
    if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
      for (const CXXBaseSpecifier &Base : Class->bases())
        if (!Base.isVirtual())
          markData(Base.getType(),
                   Offset + AST.toBits(Layout.getBaseClassOffset(
                                Base.getType()->getAsCXXRecordDecl())),
                   Data);
    for (const FieldDecl *Field : Record.fields()) {
      uint64_t At = Offset + Layout.getFieldOffset(Field->getFieldIndex());
      if (!Field->isBitField())
        markData(Field->getType(), At, Data);
      else if (!Field->isUnnamedBitField())
        markBits(At,
                 std::min<uint64_t>(Field->getBitWidthValue(),
                                    AST.getTypeSize(Field->getType())),
                 Data);
    }
  }

  void noteRecords(QualType T) {
    T = AST.getBaseElementType(T).getUnqualifiedType();
    const RecordDecl *Record = T->getAsRecordDecl();
    if (!Record || !Record->hasNameForLinkage() || Record->isInStdNamespace() ||
        !Record->getDeclContext()->isFileContext() ||
        !Noted.insert(Record).second)
      return;
    CrossingRecord R{spell(T)};
    const auto *Class = dyn_cast<CXXRecordDecl>(Record);
    if (Class)
      for (const CXXBaseSpecifier &Base : Class->bases())
        noteRecords(Base.getType());
    for (const FieldDecl *Field : Record->fields()) {
      noteRecords(Field->getType());
      bool Hidden = Class && Field->getAccess() != AS_public;
      if (Field->getIdentifier() && !Hidden &&
          !Field->getType()->isReferenceType())
        R.Fields.push_back({Field->getNameAsString(), Field->isBitField()});
    }
    Found.Records.push_back(std::move(R));
  }

  /// Unions of unions can make a small type a very large tree.
  static constexpr unsigned MaxSteps = 1 << 20;
  unsigned Steps = 0;
  ASTContext &AST;
  llvm::SmallPtrSet<const RecordDecl *, 8> Noted;
};

} // namespace

llvm::Expected<Crossings> findCrossings(const Program &P,
                                        const llvm::Triple &Triple) {
  llvm::LLVMContext Context;
  Crossings Found;
  if (llvm::Error Problem =
          parse(P, {.Triple = Triple, .Callee = true}, Emission::TypesOnly,
                Context, [&](llvm::ArrayRef<CodeGenerator *>, Sema &Analysis) {
                  ASTContext &AST = Analysis.getASTContext();
                  CrossingFinder Finder(AST);
                  Finder.TraverseAST(AST);
                  Found = std::move(Finder.Found);
                  return llvm::Error::success();
                }))
    return Problem;
  return Found;
}

} // namespace abismith
