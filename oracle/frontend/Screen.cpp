#include "oracle/frontend/Screen.h"

#include "oracle/frontend/Parse.h"
#include "oracle/lift/Arranger.h"
#include "oracle/support/Errors.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StableHashing.h"

using namespace llvm;
using clang::Decl;
using clang::FunctionDecl;

namespace abismith {

/// Appends the functions and variables of the main file that are in \p Scope.
static void collect(const clang::DeclContext &Scope,
                    SetVector<const Decl *> &Found) {
  const clang::SourceManager &Sources =
      Scope.getParentASTContext().getSourceManager();
  for (const Decl *D : Scope.noload_decls()) {
    if (const auto *Friend = dyn_cast<clang::FriendDecl>(D))
      D = Friend->getFriendDecl();
    if (!D || D->isImplicit() || D->isTemplated())
      continue;
    if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::RecordDecl>(D))
      collect(*cast<clang::DeclContext>(D), Found);
    else if (isa<FunctionDecl, clang::VarDecl>(D) &&
             Sources.isInMainFile(D->getLocation()))
      Found.insert(D->getMostRecentDecl());
  }
}

/// A prototype alone does not instantiate the templates that it names. One that
/// cannot be instantiated is no error, since the program never asked for it.
static void instantiateTypes(ArrayRef<const Decl *> Found,
                             clang::Sema &Analysis) {
  Analysis.getDiagnostics().setSuppressAllDiagnostics(true);
  for (const Decl *D : Found) {
    const auto *Function = dyn_cast<FunctionDecl>(D);
    if (!Function)
      continue;
    Analysis.isCompleteType(D->getLocation(), Function->getReturnType());
    for (const clang::ParmVarDecl *Parameter : Function->parameters())
      Analysis.isCompleteType(D->getLocation(), Parameter->getType());
  }
}

using Visitor = function_ref<Error(ArrayRef<const Decl *>, Arranger &,
                                   const Module &Empty)>;

static Error visitDeclarations(const Program &P, const Triple &Triple,
                               LLVMContext &Context, TypeContext &Types,
                               Visitor Visit) {
  return parse(
      P, {Triple}, Emission::TypesOnly, Context,
      [&](ArrayRef<clang::CodeGenerator *> Generators, clang::Sema &Analysis) {
        clang::ASTContext &AST = Analysis.getASTContext();
        SetVector<const Decl *> Found;
        collect(*AST.getTranslationUnitDecl(), Found);
        instantiateTypes(Found.getArrayRef(), Analysis);
        Arranger Plans(*Generators.front(), AST, Types);
        return Visit(Found.getArrayRef(), Plans,
                     *Generators.front()->GetModule());
      });
}

/// \p D, if it is a function that can have code.
static const FunctionDecl *asFunction(const Decl *D) {
  const auto *Function = dyn_cast<FunctionDecl>(D);
  if (!Function || Function->isDeleted() || Function->isConsteval() ||
      isa<clang::CXXDeductionGuideDecl>(Function))
    return nullptr;
  return Function->getDefinition() ? Function->getDefinition() : Function;
}

static void spell(const FunctionDecl &Function, DeclaredFunction &Result) {
  auto Policy = Function.getASTContext().getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  Result.Result.Type = Function.getReturnType().getAsString(Policy);
  if (const auto *Method = dyn_cast<clang::CXXMethodDecl>(&Function);
      Method && Method->isImplicitObjectMemberFunction())
    Result.Arguments.push_back(
        {"this", Method->getThisType().getAsString(Policy)});
  for (const clang::ParmVarDecl *Parameter : Function.parameters()) {
    Result.Arguments.push_back({Parameter->getNameAsString(),
                                Parameter->getType().getAsString(Policy)});
    if (Parameter->hasAttr<clang::PassObjectSizeAttr>())
      Result.Arguments.push_back({"", "size_t"});
  }
  Result.Arguments.resize(Result.Sig.Arguments.size());
}

Expected<Declarations> describeSignatures(const Program &P,
                                          const Triple &Triple,
                                          LLVMContext &Context,
                                          TypeContext &Types) {
  Declarations All;
  auto Describe = [&](ArrayRef<const Decl *> Found, Arranger &Plans,
                      const Module &Empty) -> Error {
    All.Triple = Empty.getTargetTriple();
    All.Layout = Empty.getDataLayout();
    for (const Decl *D : Found) {
      const FunctionDecl *Function = asFunction(D);
      if (!Function)
        continue;
      DeclaredFunction &Result = All.Functions.emplace_back();
      Result.Name = Function->getQualifiedNameAsString();
      Expected<const Arrangement &> Plan =
          Plans.arrange(getPrototypes(*Function).front());
      if (Plan.errorIsA<InputError>())
        return Plan.takeError();
      if (!Plan) {
        Result.Skipped = toString(Plan.takeError());
        continue;
      }
      Result.Sig = Plan->Sig;
      Result.Clang = Plan->Clang;
      spell(*Function, Result);
    }
    return Error::success();
  };
  if (Error Failure = visitDeclarations(P, Triple, Context, Types, Describe))
    return Failure;
  return All;
}

static uint64_t hashShape(const Arrangement &A, const Target &Classifier,
                          const DataLayout &Layout) {
  SmallVector<stable_hash, 128> Words = {A.Sig.IsVariadic, A.Sig.Convention};
  auto AddType = [&](Type *T) {
    append_values(Words, T->getTypeID(), T->getScalarType()->getTypeID(),
                  T->isSized() ? Layout.getTypeSizeInBits(T) : 0);
  };
  for (const Passing &How :
       concat<const Passing>(ArrayRef(A.Clang.Result), A.Clang.Arguments)) {
    append_values(Words, How.Is, How.Offset, How.Signed, encode(How.Alignment));
    if (How.Coerced) {
      AddType(How.Coerced);
      for_each(How.Coerced->subtypes(), AddType);
    }
  }
  if (auto Places =
          expectedToOptional(Classifier.place(A.Sig, A.Clang, Layout)))
    for (const ValuePlacement &Value : concat<const ValuePlacement>(
             ArrayRef(Places->Result), Places->Arguments))
      for (const Location &Where : Value.Locations)
        Words.push_back(xxh3_64bits(Where.Register));
  return stable_hash_combine(Words);
}

static IRSignature toIR(const LoweredSignature &Lowered) {
  IRSignature Sig{.Result = Lowered.Type->getReturnType(),
                  .IsVariadic = Lowered.Type->isVarArg(),
                  .Attributes = Lowered.Attributes};
  for (const Piece &Part : Lowered.Pieces)
    Sig.Parameters.push_back(Part.Type);
  return Sig;
}

static std::optional<SignatureDifference> compare(const Arrangement &A,
                                                  const Classification &Ours,
                                                  const DataLayout &Layout) {
  IRSignature Expected = toIR(A.Lowered);
  IRSignature Actual = toIR(lowerSignature(A.Sig, Ours, Layout));
  std::optional<StringRef> What = findDifference(Expected, Actual);
  // Equal signatures can still carry different bytes, or different objects.
  for (auto [Wanted, Got] :
       zip(concat<const Passing>(ArrayRef(A.Clang.Result), A.Clang.Arguments),
           concat<const Passing>(ArrayRef(Ours.Result), Ours.Arguments))) {
    if (!What && Wanted.Offset != Got.Offset)
      What = "offset";
    if (!What && Wanted.Is != Got.Is &&
        (Wanted.isIndirect() || Got.isIndirect()))
      What = "kind";
  }
  if (!What)
    return std::nullopt;
  return {{"", Expected.str(), Actual.str(), What->str()}};
}

Expected<std::vector<ScreenedFunction>>
screen(const Program &P, const Triple &Triple, const Target &Classifier) {
  std::vector<ScreenedFunction> Results;
  auto Screen = [&](ArrayRef<const Decl *> Found, Arranger &Plans,
                    const Module &Empty) {
    const DataLayout &Layout = Empty.getDataLayout();
    auto Add = [&](const FunctionDecl &Function, const Prototype &Source) {
      Expected<const Arrangement &> Plan = Plans.arrange(Source);
      Expected<Classification> Ours =
          Plan ? Classifier.classify(Plan->Sig, Layout) : Plan.takeError();
      if (!Ours)
        return consumeError(Ours.takeError());
      ScreenedFunction &Result = Results.emplace_back(ScreenedFunction{
          Function.getNameAsString(), hashShape(*Plan, Classifier, Layout),
          compare(*Plan, *Ours, Layout)});
      if (Result.Difference)
        Result.Difference->Function = Result.Name;
    };

    for (const Decl *D : Found) {
      if (const FunctionDecl *Function = asFunction(D))
        Add(*Function, getPrototypes(*Function).front());
      for (const clang::Expr *Open : findOpenCalls(*D))
        if (const auto *Call = dyn_cast<clang::CallExpr>(Open))
          if (const FunctionDecl *Callee = Call->getDirectCallee();
              Callee && Callee->isVariadic() &&
              Call->getNumArgs() > Callee->getNumParams())
            for (const Prototype &P : getPrototypes(*Call, D->getASTContext()))
              Add(*Callee, P);
    }
    return Error::success();
  };
  LLVMContext Context;
  TypeContext Types;
  if (Error Failure = visitDeclarations(P, Triple, Context, Types, Screen))
    return Failure;
  return Results;
}

} // namespace abismith
