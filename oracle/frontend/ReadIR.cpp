#include "oracle/frontend/ReadIR.h"

#include "oracle/support/Errors.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace abismith {

Error verifyIR(const Module &M, const Twine &What) {
  std::string Problems;
  raw_string_ostream Out(Problems);
  if (verifyModule(M, &Out))
    return harnessError("{0} is invalid\n{1}", What, Problems);
  return Error::success();
}

// Both readers stop short of upgrading debug information, which aborts on a
// module that does not verify.

static Expected<std::unique_ptr<Module>>
readAssembly(MemoryBufferRef Source, DataLayoutCallbackTy Layout,
             LLVMContext &Context) {
  // The parser resolves values by their names.
  scope_exit Restore([&, Discarded = Context.shouldDiscardValueNames()] {
    Context.setDiscardValueNames(Discarded);
  });
  Context.setDiscardValueNames(false);

  auto M = std::make_unique<Module>(Source.getBufferIdentifier(), Context);
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Source), SMLoc());
  SMDiagnostic Problem;
  if (!LLParser(Source.getBuffer(), Sources, Problem, M.get(), nullptr, Context)
           .Run(/*UpgradeDebugInfo=*/false, Layout))
    return M;
  std::string Message;
  raw_string_ostream Out(Message);
  Problem.print(nullptr, Out, /*ShowColors=*/false);
  return createStringError(Message);
}

static Expected<std::unique_ptr<Module>>
readBitcode(MemoryBufferRef Source, DataLayoutCallbackTy Layout,
            LLVMContext &Context) {
  auto M = getLazyBitcodeModule(Source, Context, false, false,
                                ParserCallbacks(Layout));
  if (!M)
    return M;
  for (Function &F : **M)
    if (Error Failure = F.materialize())
      return Failure;
  return M;
}

Expected<std::unique_ptr<Module>>
readIR(const Program &P, const Triple &Default, LLVMContext &Context) {
  auto GetTriple = [&](StringRef Own) {
    if (!Own.empty())
      return Triple(Own);
    return Default.str().empty() ? Triple(sys::getDefaultTargetTriple())
                                 : Default;
  };
  auto GetLayout = [&](StringRef OwnTriple,
                       StringRef Own) -> std::optional<std::string> {
    if (!Own.empty())
      return std::nullopt;
    return GetTriple(OwnTriple).computeDataLayout();
  };
  auto Refuse = [&](Error Failure) {
    return inputError("{0}: invalid IR: {1}", P.Name,
                      toString(std::move(Failure)));
  };

  auto *Read = identify_magic(P.Text) == file_magic::bitcode ? readBitcode
                                                             : readAssembly;
  std::unique_ptr<Module> M;
  if (Error Failure = Read({P.Text, P.Name}, GetLayout, Context).moveInto(M))
    return Refuse(std::move(Failure));
  M->setTargetTriple(GetTriple(M->getTargetTriple().str()));
  if (Error Failure = verifyIR(*M, "the module"))
    return Refuse(std::move(Failure));
  if (Error Failure = M->materializeAll())
    return Refuse(std::move(Failure));
  return M;
}

} // namespace abismith
