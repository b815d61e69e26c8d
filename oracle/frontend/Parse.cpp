#include "oracle/frontend/Parse.h"

#include "oracle/frontend/Prelude.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace abismith {
namespace {

/// Stops the parse at a record that clang's code generator would take minutes
/// over, or overflow its stack on.
class NestingGuard : public clang::ASTConsumer {
  static constexpr unsigned MaxDepth = 2048;

  void HandleTagDeclDefinition(clang::TagDecl *Tag) override {
    const auto *Record = dyn_cast<clang::RecordDecl>(Tag);
    if (!Record)
      return;
    unsigned Depth = 1;
    auto Include = [&](clang::QualType Part) {
      if (const auto *Inner =
              Part->getBaseElementTypeUnsafe()->getAsRecordDecl())
        Depth = std::max(Depth, Depths.lookup(Inner) + 1);
    };
    for (const clang::FieldDecl *Field : Record->fields())
      Include(Field->getType());
    if (const auto *Class = dyn_cast<clang::CXXRecordDecl>(Record))
      for (const clang::CXXBaseSpecifier &Base : Class->bases())
        Include(Base.getType());
    Depths[Record] = Depth;

    clang::DiagnosticsEngine &Diagnostics =
        Tag->getASTContext().getDiagnostics();
    if (Depth > MaxDepth)
      Diagnostics.Report(Tag->getLocation(),
                         Diagnostics.getCustomDiagID(
                             clang::DiagnosticsEngine::Fatal,
                             "a type is nested more than %0 levels deep"))
          << MaxDepth;
  }

  DenseMap<const clang::RecordDecl *, unsigned> Depths;
};

class GenerateAction : public clang::ASTFrontendAction {
public:
  GenerateAction(ArrayRef<clang::CodeGenOptions> Levels, Emission Emit,
                 LLVMContext &Context, ParsedCallback Use)
      : Levels(Levels), Emit(Emit), Context(Context), Use(Use) {}

  /// What the callback returned.
  Error Outcome = Error::success();

private:
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Compiler,
                    StringRef Path) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<NestingGuard>());
    for (const clang::CodeGenOptions &Level : Levels) {
      auto Generator = clang::CreateLLVMCodeGen(
          Compiler.getDiagnostics(), Path, Compiler.getVirtualFileSystemPtr(),
          Compiler.getHeaderSearchOpts(), Compiler.getPreprocessorOpts(), Level,
          Context);
      Generators.push_back(Generator.get());
      (Emit == Emission::Code ? Consumers : Idle)
          .push_back(std::move(Generator));
    }
    return std::make_unique<clang::MultiplexConsumer>(std::move(Consumers));
  }

  void EndSourceFileAction() override {
    clang::CompilerInstance &Compiler = getCompilerInstance();
    if (!Compiler.getDiagnostics().hasErrorOccurred()) {
      for (auto &Generator : Idle)
        Generator->Initialize(Compiler.getASTContext());
      Outcome =
          joinErrors(std::move(Outcome), Use(Generators, Compiler.getSema()));
    }
    Idle.clear();
  }

  ArrayRef<clang::CodeGenOptions> Levels;
  Emission Emit;
  LLVMContext &Context;
  ParsedCallback Use;
  SmallVector<clang::CodeGenerator *> Generators;
  /// The generators that the parser does not feed.
  std::vector<std::unique_ptr<clang::ASTConsumer>> Idle;
};

} // namespace

Error parse(const Program &P, const TranslateOptions &Options, Emission Emit,
            LLVMContext &Context, ParsedCallback Use) {
  // To clang, these names mean standard input.
  std::string Path = P.Name.empty() || P.Name == "-"
                         ? "program" + extensionOf(P.Lang).str()
                         : P.Name;
  std::vector<clang::CodeGenOptions> Levels;
  for (unsigned OptLevel : Options.OptLevels) {
    auto Invocation = getInvocation(P, Options.Triple, OptLevel);
    if (!Invocation)
      return Invocation.takeError();
    auto &Level = Levels.emplace_back(Invocation->getCodeGenOpts());
    Level.DiscardValueNames = Context.shouldDiscardValueNames();
    Level.MainFileName = sys::path::filename(Path);
  }

  clang::CompilerInvocation Invocation = cantFail(
      getInvocation(P, Options.Triple, *max_element(Options.OptLevels)));
  SmallVector<MemoryBufferRef, 2> Files;
  if (P.PrecompileIncludes)
    Files = usePrelude(Invocation, P.Text);
  if (Options.Callee)
    Invocation.getPreprocessorOpts().addMacroDef("CALLEE");

  GenerateAction Action(Levels, Emit, Context, Use);
  Error Failure =
      runFrontEnd(std::move(Invocation), {P.Text, Path}, Files, Action);
  return joinErrors(std::move(Failure), std::move(Action.Outcome));
}

} // namespace abismith
