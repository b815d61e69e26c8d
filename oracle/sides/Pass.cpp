// `pass:COMMAND`: value form on standard input, lowered IR on standard output.
#include "oracle/frontend/ReadIR.h"
#include "oracle/sides/Side.h"
#include "oracle/sides/ToolOutput.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {
namespace {

struct PassSide : Side {
  Expected<std::unique_ptr<Module>> filter(std::string Text,
                                           LLVMContext &Context) const {
    Expected<Exit> Result =
        execute({Filter, {.CpuSeconds = 60, .MemoryMiB = 0}, std::move(Text)});
    if (Error Failure = Result ? checkToolExit(*Result) : Result.takeError())
      return Failure;
    // LLVM's parser refuses a context that discards names.
    Context.setDiscardValueNames(false);
    auto M = parseForeignIR(std::move(Result->Output), Context);
    if (Error Failure = M ? verifyIR(**M, "its output") : M.takeError())
      return make_error<BuildError>(BuildError::Crashed,
                                    toString(std::move(Failure)));
    return M;
  }

  Expected<Product> build(const Unit &U) const override {
    const Module &Input = *U.Translated->ValueForm;
    auto M = filter(formatv("{0}", Input), U.Context);
    if (!M)
      return M.takeError();
    (*M)->setTargetTriple(Input.getTargetTriple());
    (*M)->setDataLayout(Input.getDataLayout());
    return Product{std::move(*M)};
  }

  std::vector<std::string> Filter;
};

} // namespace

Expected<SideRef> makePassSide(StringRef Name, StringRef Command,
                               const Triple &Target) {
  auto S = std::make_shared<PassSide>();
  S->Name = Name;
  S->Filter = splitCommand(Command);
  S->Needs = Lifting::Bare;
  if (S->Filter.empty())
    return inputError("'{0}' names no command", Name);

  LLVMContext Context;
  auto M = S->filter("target triple = \"" + Target.str() +
                         "\"\ndefine void @probe() {\n  ret void\n}\n",
                     Context);
  if (!M)
    return harnessError("{0} fails on a trivial module: {1}", Name,
                        toString(M.takeError()));
  if (!(*M)->getFunction("probe"))
    return harnessError("{0} does not write the module to standard output",
                        Name);
  return S;
}

} // namespace abismith
