#include "oracle/frontend/FrontEnd.h"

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

static Error translateSource(const Program &P, const TranslateOptions &Options,
                             LLVMContext &Context,
                             std::vector<Translation> &Results) {
  auto Collect = [&](ArrayRef<clang::CodeGenerator *> Generators,
                     clang::Sema &Analysis) -> Error {
    clang::ASTContext &AST = Analysis.getASTContext();
    for (clang::CodeGenerator *Generator : Generators) {
      Translation &Result = Results.emplace_back();
      const Module &Clang = *Generator->GetModule();
      if (Error Failure = verifyIR(Clang, "clang's IR for " + P.Name))
        return Failure;
      if (Options.Lift != Lifting::None) {
        Result.ValueForm = CloneModule(Clang);
        if (Error Failure =
                liftModule(*Result.ValueForm, *Generator, AST, Options.Lift)
                    .moveInto(Result.Stats))
          return Failure;
        if (Error Failure =
                verifyIR(*Result.ValueForm, "the value form of " + P.Name))
          return Failure;
      }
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
