#include "lowering/llvmcall/JIT.h"

#include "lowering/Failure.h"
#include "lowering/Lowering.h"
#include "lowering/ValueForm.h"
#include "lowering/llvmcall/Declarations.h"
#include "lowering/llvmcall/Parse.h"

#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/TargetSelect.h"

#include <mutex>

using namespace llvm;

namespace abismith {
namespace {

/// Without a handler, an error in the back end ends the process.
struct ErrorCollector : DiagnosticHandler {
  explicit ErrorCollector(std::string &Errors) : Errors(Errors) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Error) {
      raw_string_ostream OS(Errors);
      DiagnosticPrinterRawOStream Printer(OS);
      Info.print(Printer);
    }
    return true;
  }

  std::string &Errors;
};

class Engine {
public:
  /// It is never destroyed, so that compiled code outlives every static.
  static Expected<Engine &> get() {
    static auto *Shared = new Engine;
    if (!Shared->Session)
      return failure("cannot compile for this machine: {0}", Shared->Errors);
    return *Shared;
  }

  const TargetMachine &machine() const { return *Machine; }

  Expected<MachineCode> compile(Function &F) {
    std::scoped_lock Lock(Mutex);
    Errors.clear();
    Module &M = *F.getParent();
    for (GlobalValue &Global : M.global_values())
      if (!Global.isDeclaration())
        makePrivate(Global);
    F.setLinkage(GlobalValue::ExternalLinkage);
    F.setName("llvmcall.compiled." + Twine(++Compiled));
    std::string Name = F.getName().str();
    if (Expected<LoweringStats> Lowered = lowerModule(M); !Lowered)
      return Lowered.takeError();

    Expected<std::unique_ptr<MemoryBuffer>> Object = emitObject(M);
    if (!Object)
      return Object.takeError();
    orc::ResourceTrackerSP Tracker =
        Session->getMainJITDylib().createResourceTracker();
    std::shared_ptr<void> Owner(
        nullptr, [Tracker](void *) { consumeError(Tracker->remove()); });
    if (Error Failed = Session->addObjectFile(Tracker, std::move(*Object)))
      return Failed;
    Expected<orc::ExecutorAddr> Address = Session->lookup(Name);
    if (!Address)
      return failure("{0}: {1}", toString(Address.takeError()), Errors);
    return MachineCode(Address->toPtr<void *>(), std::move(Owner));
  }

private:
  Engine() { Errors = toString(start()); }

  Error start() {
    InitializeNativeTarget();
    InitializeNativeTargetAsmPrinter();
    InitializeNativeTargetAsmParser();
    sys::DynamicLibrary::LoadLibraryPermanently(nullptr);
    auto Host = orc::JITTargetMachineBuilder::detectHost();
    if (!Host)
      return Host.takeError();
    Host->setRelocationModel(Reloc::PIC_).setCodeModel(CodeModel::Small);
    if (Error Failed = Host->createTargetMachine().moveInto(Machine))
      return Failed;
    if (Error Failed = orc::LLJITBuilder()
                           .setJITTargetMachineBuilder(*Host)
                           .setPlatformSetUp(orc::setUpInactivePlatform)
                           .create()
                           .moveInto(Session))
      return Failed;
    Session->getExecutionSession().setErrorReporter(
        [this](Error Failed) { Errors += toString(std::move(Failed)); });
    return Error::success();
  }

  void optimize(Module &M) {
    LoopAnalysisManager Loops;
    FunctionAnalysisManager Functions;
    CGSCCAnalysisManager Components;
    ModuleAnalysisManager Modules;
    PassBuilder Passes(Machine.get());
    Passes.registerModuleAnalyses(Modules);
    Passes.registerCGSCCAnalyses(Components);
    Passes.registerFunctionAnalyses(Functions);
    Passes.registerLoopAnalyses(Loops);
    Passes.crossRegisterProxies(Loops, Functions, Components, Modules);
    Passes.buildPerModuleDefaultPipeline(OptimizationLevel::O2).run(M, Modules);
  }

  Expected<std::unique_ptr<MemoryBuffer>> emitObject(Module &M) {
    LLVMContext &Context = M.getContext();
    std::unique_ptr<DiagnosticHandler> Theirs = Context.getDiagnosticHandler();
    Context.setDiagnosticHandler(std::make_unique<ErrorCollector>(Errors));
    optimize(M);
    auto Object = orc::SimpleCompiler(*Machine)(M);
    Context.setDiagnosticHandler(std::move(Theirs));
    if (Errors.empty())
      return Object;
    consumeError(Object.takeError());
    return failure("{0}", StringRef(Errors).rtrim());
  }

  std::mutex Mutex;
  std::unique_ptr<TargetMachine> Machine;
  std::unique_ptr<orc::LLJIT> Session;
  std::string Errors;
  uint64_t Compiled = 0;
};

} // namespace

static bool isMissing(const GlobalValue &Global) {
  return Global.isDeclaration() && !Global.use_empty() &&
         !Global.hasExternalWeakLinkage() &&
         !Global.getName().starts_with("llvm.") &&
         !sys::DynamicLibrary::SearchForAddressOfSymbol(Global.getName().str());
}

Expected<ParsedSnippet> parseForHost(const CallType &Type, const Snippet &Code,
                                     LLVMContext &Context) {
  Expected<Engine &> JIT = Engine::get();
  if (!JIT)
    return JIT.takeError();
  Module Host("host", Context);
  Host.setTargetTriple(JIT->machine().getTargetTriple());
  Host.setDataLayout(JIT->machine().createDataLayout());
  Expected<ParsedSnippet> Parsed = parseSnippet(Type, Code, Host);
  if (Parsed)
    for (const GlobalValue &Global : Parsed->IR->global_values())
      if (isMissing(Global))
        return Parsed->errorAt(Global, "this process has no symbol '" +
                                           Global.getName() + "'");
  return Parsed;
}

Expected<MachineCode> compileFunction(Function &F) {
  Expected<Engine &> JIT = Engine::get();
  if (!JIT)
    return JIT.takeError();
  return JIT->compile(F);
}

static Function *wrapResult(Function &F) {
  auto *Type = FunctionType::get(StructType::get(F.getReturnType()),
                                 F.getFunctionType()->params(), false);
  Function *Wrapper =
      Function::Create(Type, Function::ExternalLinkage, "", F.getParent());
  Wrapper->setAttributes(F.getAttributes().removeAttributesAtIndex(
      F.getContext(), AttributeList::ReturnIndex));
  forward(*Wrapper, F);
  return Wrapper;
}

Expected<MachineCode> compileSnippet(const CallType &Type,
                                     const Snippet &Code) {
  LLVMContext Context;
  Expected<ParsedSnippet> Parsed = parseForHost(Type, Code, Context);
  if (!Parsed)
    return Parsed.takeError();

  Function *F = Parsed->Entry;
  if (F->getReturnType()->isVectorTy())
    F = wrapResult(*F);
  Signature Sig{.VectorBytes = Type.VectorBytes};
  Sig.Arguments.resize(F->arg_size());
  SignatureWriter(*Parsed->IR).write(*F, Sig);
  return compileFunction(*F);
}

} // namespace abismith
