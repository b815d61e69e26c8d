// fuzz-lower: any valid module is either refused or lowered to a valid one,
// which a second lowering leaves alone.
#include "fuzz/targets/Engine.h"
#include "fuzz/targets/ir/ModuleInput.h"
#include "oracle/frontend/ReadIR.h"

#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace abismith;

namespace {

/// Asks for every remark, so that the code that words them is tested too.
struct RemarkListener : DiagnosticHandler {
  bool isMissedOptRemarkEnabled(StringRef) const override { return true; }
  bool isPassedOptRemarkEnabled(StringRef) const override { return true; }
  bool isAnyRemarkEnabled() const override { return true; }
  bool handleDiagnostics(const DiagnosticInfo &) override { return true; }
};

} // namespace

/// What is wrong with the lowering of \p M, if anything.
static Error check(Module &M, const LoweringOptions &Options) {
  if (Error Refusal = lowerModule(M, Options).takeError())
    return toString(std::move(Refusal)).empty()
               ? createStringError("the module is refused without a reason")
               : Error::success();
  if (Error Problem = verifyIR(M, "the lowered module"))
    return Problem;
  std::string Once = writeModule(M);
  if (Error Refusal = lowerModule(M, Options).takeError())
    return createStringError("the lowered module is refused: " +
                             toString(std::move(Refusal)));
  if (std::string Twice = writeModule(M); Twice != Once)
    return createStringError("lowering twice changes\n" + Once + "\ninto\n" +
                             Twice);
  return Error::success();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  LLVMContext Context;
  Context.setDiagnosticHandler(std::make_unique<RemarkListener>());
  std::unique_ptr<Module> M = readModule(asText(Data, Size), Context);
  if (!M)
    return KeepOutOfCorpus;
  for (bool ElideCopies : {false, true})
    if (Error Problem = check(*CloneModule(*M), {.ElideCopies = ElideCopies}))
      fail(formatv("with ElideCopies {0}, {1}", ElideCopies,
                   toString(std::move(Problem))),
           writeModule(*M));
  return Tested;
}
