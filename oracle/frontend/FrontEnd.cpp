#include "oracle/frontend/FrontEnd.h"

#include "oracle/frontend/Invocation.h"
#include "oracle/frontend/Parse.h"
#include "oracle/frontend/ReadIR.h"
#include "oracle/lift/Lift.h"

#include "clang/Sema/Sema.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace abismith {

static Error translateIR(const Program &P, const TranslateOptions &Options,
                         LLVMContext &Context,
                         std::vector<Translation> &Results) {
  Expected<std::unique_ptr<Module>> M = readIR(P, Options.Triple, Context);
  if (!M)
    return M.takeError();
  Results.resize(Options.OptLevels.size());
  for (Translation &Result : drop_begin(Results))
    Result.ValueForm = CloneModule(**M);
  Results.front().ValueForm = std::move(*M);
  return Error::success();
}

/// Lifting leaves most of clang's IR as it is, so one verification serves both
/// until it fails.
static Error lift(const Program &P, clang::CodeGenerator &Generator,
                  clang::ASTContext &AST, Lifting How, Translation &Result) {
  const Module &Clang = *Generator.GetModule();
  Result.ValueForm = CloneModule(Clang);
  Error Failure =
      liftModule(*Result.ValueForm, Generator, AST, How).moveInto(Result.Stats);
  if (!Failure)
    Failure = verifyIR(*Result.ValueForm, "the value form of " + P.Name);
  if (Failure)
    if (Error Earlier = verifyIR(Clang, "clang's IR for " + P.Name)) {
      consumeError(std::move(Failure));
      return Earlier;
    }
  return Failure;
}

static Error translateSource(const Program &P, const TranslateOptions &Options,
                             LLVMContext &Context,
                             std::vector<Translation> &Results) {
  auto Collect = [&](ArrayRef<clang::CodeGenerator *> Generators,
                     clang::Sema &Analysis) -> Error {
    clang::ASTContext &AST = Analysis.getASTContext();
    for (clang::CodeGenerator *Generator : Generators) {
      Translation &Result = Results.emplace_back();
      if (Error Failure = Options.Lift == Lifting::None
                              ? verifyIR(*Generator->GetModule(),
                                         "clang's IR for " + P.Name)
                              : lift(P, *Generator, AST, Options.Lift, Result))
        return Failure;
      Result.Clang = Generator->ReleaseModule();
    }
    return Error::success();
  };

  // A program that asks whether it is optimised needs a parse for each answer.
  StringRef Text = P.Text;
  if (!Text.contains("__OPTIMIZE") && !Text.contains("__NO_INLINE__"))
    return parse(P, Options, Emission::Code, Context, Collect);
  TranslateOptions One = Options;
  for (unsigned Level : Options.OptLevels) {
    One.OptLevels = {Level};
    if (Error Failure = parse(P, One, Emission::Code, Context, Collect))
      return Failure;
  }
  return Error::success();
}

void prepareToTranslate(const Program &P, const Triple &Target,
                        ArrayRef<unsigned> OptLevels) {
  for (unsigned Level : OptLevels)
    consumeError(getInvocation(P, Target, Level).takeError());
}

Expected<std::vector<Translation>> translate(const Program &P,
                                             const TranslateOptions &Options,
                                             LLVMContext &Context) {
  std::vector<Translation> Results;
  if (Options.OptLevels.empty())
    return Results;
  auto *Translate = P.Lang == Language::IR ? translateIR : translateSource;
  if (Error Failure = Translate(P, Options, Context, Results))
    return Failure;
  return Results;
}

} // namespace abismith
