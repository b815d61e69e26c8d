// `opt -load-pass-plugin=abi-lower.so -passes=abi-lower`. The pass
// `abi-lower<copy>` keeps every copy that the types allow.

#include "lowering/Lowering.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {

struct LoweringPass : PassInfoMixin<LoweringPass> {
  abismith::LoweringOptions Options;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    if (Error E = abismith::lowerModule(M, Options).takeError())
      M.getContext().emitError(toString(std::move(E)));
    return PreservedAnalyses::none();
  }

  /// Value form has no meaning to a back end, so no option may skip the pass.
  static bool isRequired() { return true; }
};

bool parsePass(StringRef Name, ModulePassManager &Passes,
               ArrayRef<PassBuilder::PipelineElement>) {
  if (Name != "abi-lower" && Name != "abi-lower<copy>")
    return false;
  Passes.addPass(LoweringPass{{}, {.ElideCopies = Name == "abi-lower"}});
  return true;
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "abi-lower", LLVM_VERSION_STRING,
          [](PassBuilder &Builder) {
            Builder.registerPipelineParsingCallback(parsePass);
          }};
}
