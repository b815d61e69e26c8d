#include "oracle/julia/Julia.h"

#include "oracle/support/Errors.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace abismith {

/// Julia reserves far more address space than it uses.
static constexpr Limits JuliaLimits{.CpuSeconds = 120, .MemoryMiB = 0};

namespace {

struct JuliaSide : Side {
  Expected<Product> build(const Unit &) const override {
    return make_error<BuildError>(BuildError::Refused,
                                  "Julia builds no C, C++ or IR files");
  }
};

} // namespace

Expected<SideRef> makeJuliaSide(StringRef Name, StringRef Command) {
  auto S = std::make_shared<JuliaSide>();
  S->Name = Name;
  S->Generator = "julia";
  S->Launcher = splitCommand(Command);
  if (S->Launcher.empty())
    return inputError("julia: needs a command, as in julia:julia");
  Invocation Ask{S->Launcher, JuliaLimits};
  Ask.Words.emplace_back("--version");
  Expected<Exit> Answer = execute(Ask);
  if (!Answer)
    return Answer.takeError();
  S->Version = StringRef(Answer->Output).trim();
  if (!Answer->succeeded() || !S->Version.starts_with("julia version "))
    return harnessError("'{0}' does not run Julia: {1}\n{2}{3}", Command,
                        Answer->describe(), Answer->Output, Answer->Errors);
  return S;
}

Expected<Exit> runJulia(const Side &Julia, const ScratchFolder &Folder,
                        StringRef Script, ArrayRef<std::string> Arguments) {
  std::string Path = Folder / "script.jl";
  if (Error Failed = writeFile(Path, Script))
    return Failed;
  // A linear-algebra library would otherwise start a thread for each core.
  setenv("OPENBLAS_NUM_THREADS", "1", /*replace=*/0);
  Invocation Call{Julia.Launcher, JuliaLimits};
  append_values(Call.Words, "--startup-file=no", "--color=no", "--compile=min",
                "-O0", Path);
  append_range(Call.Words, Arguments);
  return execute(Call);
}

StringRef getSignaturesModule() {
  return
#include "embedded/oracle/julia/Signatures.jl.inc"
      ;
}

Expected<std::string> recordMethods(const Side &Julia, StringRef Path) {
  if (Expected<std::string> Text = readFile(Path); !Text)
    return Text.takeError();
  Expected<ScratchFolder> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  std::string Records = *Folder / "records.jsonl";
  Expected<Exit> End =
      runJulia(Julia, *Folder,
               (getSignaturesModule() + "Signatures.classify(ARGS...)\n").str(),
               {Path.str(), Records});
  if (!End)
    return End.takeError();
  if (!End->succeeded() || !sys::fs::exists(Records))
    return inputError("Julia could not load {0} ({1})\n{2}", Path,
                      End->describe(),
                      StringRef(End->Errors).split("\nStacktrace:").first);
  return readFile(Records);
}

} // namespace abismith
