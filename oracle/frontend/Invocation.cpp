#include "oracle/frontend/Invocation.h"

#include "oracle/frontend/Tools.h"
#include "oracle/support/Errors.h"

#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <map>

using namespace llvm;
using clang::CompilerInvocation;

namespace abismith {

static Expected<std::unique_ptr<CompilerInvocation>>
runDriver(ArrayRef<std::string> Words) {
  std::string Messages;
  raw_string_ostream Out(Messages);
  clang::DiagnosticOptions Format;
  Format.IgnoreWarnings = true;
  clang::TextDiagnosticPrinter Printer(Out, Format);
  Printer.setPrefix("clang");
  clang::CreateInvocationOptions Options;
  Options.Diags = clang::CompilerInstance::createDiagnostics(
      *vfs::getRealFileSystem(), Format, &Printer, /*ShouldOwnClient=*/false);

  auto Invocation = clang::createInvocation(
      to_vector(map_range(Words, std::mem_fn(&std::string::c_str))), Options);
  // The driver's own message would print each job in full.
  if (StringRef(Messages).contains("exactly one compiler job"))
    return inputError("the flags for clang must leave it one file to compile");
  if (!Invocation || Options.Diags->hasErrorOccurred())
    return inputError("clang cannot compile with these flags\n{0}", Messages);
  Invocation->getFrontendOpts().DisableFree = false;
  Invocation->getCodeGenOpts().DisableFree = false;
  // Neither has anything to do with the program's code.
  Invocation->getCodeGenOpts().CoverageMapping = false;
  Invocation->getDependencyOutputOpts() = {};
  return Invocation;
}

Expected<const CompilerInvocation &>
getInvocation(const Program &P, const Triple &Triple, unsigned OptLevel) {
  // The last flag wins, so ours follow the user's.
  std::vector<std::string> Words = {getLLVMTool("clang")};
  append_range(Words, P.Flags);
  if (!Triple.str().empty())
    Words.push_back("--target=" + Triple.str());
  append_values(Words, "-O" + utostr(OptLevel), "-fPIC", "-w",
                "-fno-color-diagnostics", "-x",
                P.Lang == Language::CXX ? "c++" : "c", "-");

  static std::map<std::vector<std::string>, std::unique_ptr<CompilerInvocation>>
      Known;
  std::unique_ptr<CompilerInvocation> &Invocation = Known[Words];
  if (!Invocation)
    if (Error Failure = runDriver(Words).moveInto(Invocation))
      return Failure;
  return *Invocation;
}

static IntrusiveRefCntPtr<vfs::FileSystem>
overlay(ArrayRef<MemoryBufferRef> Files) {
  if (Files.empty())
    return vfs::getRealFileSystem();
  auto Both =
      makeIntrusiveRefCnt<vfs::OverlayFileSystem>(vfs::getRealFileSystem());
  auto InMemory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  Both->pushOverlay(InMemory);
  for (MemoryBufferRef File : Files)
    InMemory->addFileNoOwn(File.getBufferIdentifier(), 0, File);
  return Both;
}

Error runFrontEnd(CompilerInvocation Invocation, MemoryBufferRef Source,
                  ArrayRef<MemoryBufferRef> Files,
                  clang::FrontendAction &Action) {
  StringRef Path = Source.getBufferIdentifier();
  clang::FrontendInputFile &Input = Invocation.getFrontendOpts().Inputs.front();
  Input = {Path, Input.getKind()};
  Invocation.getPreprocessorOpts().addRemappedFile(
      Path, MemoryBuffer::getMemBuffer(Source).release());

  std::string Messages;
  raw_string_ostream Out(Messages);
  clang::CompilerInstance Compiler(
      std::make_shared<CompilerInvocation>(std::move(Invocation)));
  Compiler.createVirtualFileSystem(overlay(Files));
  Compiler.createDiagnostics(
      new clang::TextDiagnosticPrinter(Out, Compiler.getDiagnosticOpts()));
  Compiler.setVerboseOutputStream(nulls());
  if (!Compiler.ExecuteAction(Action))
    return inputError("{0} does not compile\n{1}", Path, Messages);
  return Error::success();
}

} // namespace abismith
