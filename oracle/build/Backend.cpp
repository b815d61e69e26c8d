#include "oracle/build/Backend.h"

#include "oracle/support/Errors.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace abismith {

void initialiseBackend() {
  [[maybe_unused]] static const bool Done = [] {
    InitializeAllTargetInfos();
    InitializeAllTargets();
    InitializeAllTargetMCs();
    InitializeAllAsmPrinters();
    InitializeAllAsmParsers();
    return true;
  }();
}

/// Machines are kept, since each caches its subtargets, which are costly.
static Expected<TargetMachine &> machineFor(const Module &M, unsigned Level) {
  initialiseBackend();
  const Triple &T = M.getTargetTriple();
  TargetOptions Options;
  Options.UseInitArray = true;
  if (auto *ABI = dyn_cast_or_null<MDString>(M.getModuleFlag("target-abi")))
    Options.MCOptions.ABIName = ABI->getString();

  static StringMap<std::unique_ptr<TargetMachine>> Machines;
  auto &Machine =
      Machines[formatv("{0} {1} {2}", T.str(), Options.MCOptions.ABIName, Level)
                   .str()];
  if (!Machine) {
    std::string Problem;
    const llvm::Target *Found = TargetRegistry::lookupTarget(T, Problem);
    if (!Found)
      return inputError("{0}", Problem);
    // Functions name their own features; these decide the object's float ABI.
    StringRef Features = T.isRISCV() ? "+m,+a,+f,+d,+c" : "";
    Machine.reset(Found->createTargetMachine(T, "", Features, Options,
                                             Reloc::PIC_, std::nullopt,
                                             *CodeGenOpt::getLevel(Level)));
  }
  return *Machine;
}

Error optimise(Module &M, unsigned Level) {
  Expected<TargetMachine &> Machine = machineFor(M, Level);
  if (!Machine)
    return Machine.takeError();
  PipelineTuningOptions Tuning;
  Tuning.LoopUnrolling = Tuning.LoopInterleaving = Level > 1;
  Tuning.LoopVectorization = Tuning.SLPVectorization = Level > 1;
  PassInstrumentationCallbacks Callbacks;
  OptNoneInstrumentation SkipOptNone(/*DebugLogging=*/false);
  SkipOptNone.registerCallbacks(Callbacks);
  PassBuilder Builder(&*Machine, Tuning, std::nullopt, &Callbacks);

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);
  const OptimizationLevel Levels[] = {
      OptimizationLevel::O0, OptimizationLevel::O1, OptimizationLevel::O2,
      OptimizationLevel::O3};
  Builder.buildPerModuleDefaultPipeline(Levels[Level]).run(M, Modules);
  return Error::success();
}

namespace {
/// Keeps errors, which would otherwise end the process, and lets the caller's
/// handler see the rest.
struct ErrorCollector : DiagnosticHandler {
  ErrorCollector(raw_ostream &Out, DiagnosticHandler &Rest)
      : Out(Out), Rest(Rest) {}
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Error) {
      DiagnosticPrinterRawOStream Printer(Out);
      Info.print(Printer);
      Out << "\n";
    } else {
      Rest.handleDiagnostics(Info);
    }
    return true;
  }
  raw_ostream &Out;
  DiagnosticHandler &Rest;
};
} // namespace

Expected<std::string> emitObject(Module &M, unsigned Level) {
  Expected<TargetMachine &> Machine = machineFor(M, Level);
  if (!Machine)
    return Machine.takeError();
  SmallString<0> Bytes;
  raw_svector_ostream Out(Bytes);
  legacy::PassManager Passes;
  Passes.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
  if (Machine->addPassesToEmitFile(Passes, Out, nullptr,
                                   CodeGenFileType::ObjectFile))
    return harnessError("LLVM cannot write object files for {0}",
                        M.getTargetTriple().str());

  std::string Errors;
  raw_string_ostream ErrorStream(Errors);
  LLVMContext &Context = M.getContext();
  std::unique_ptr<DiagnosticHandler> Previous = Context.getDiagnosticHandler();
  Context.setDiagnosticHandler(
      std::make_unique<ErrorCollector>(ErrorStream, *Previous));
  Passes.run(M);
  Context.setDiagnosticHandler(std::move(Previous));
  if (!Errors.empty())
    return inputError("{0}", Errors);
  return Bytes.str().str();
}

} // namespace abismith
