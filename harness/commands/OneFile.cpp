#include "harness/commands/OneFile.h"

#include "oracle/frontend/FrontEnd.h"
#include "oracle/run/Platform.h"
#include "oracle/support/Errors.h"
#include "oracle/support/Process.h"

using namespace llvm;

namespace abismith {

void OneFileCommand::declare(Arguments &Args) {
  Args.option("FILE", Path, "", "C, C++, or LLVM IR in value form");
  Args.option("--target", TargetName, "TRIPLE",
              "The target, unless the IR names one (default: this machine)");
  Args.flag("--json", Json, "Print JSON");
}

static bool compiles(const Program &P, const Triple &For) {
  LLVMContext Context;
  return !errorToBool(
      translate(P, {For, {0}, Lifting::None}, Context).takeError());
}

/// A `.h` file is C++ if the flags say so, or if only that compiles.
static Program chooseLanguage(Program P, ArrayRef<std::string> Flags,
                              const Triple &For) {
  Program AsCXX = P;
  AsCXX.Lang = Language::CXX;
  AsCXX.addFlags(Flags);
  P.addFlags(Flags);
  if (!StringRef(P.Name).ends_with(".h"))
    return P;
  bool IsAsked = any_of(Flags, [](StringRef Flag) {
    return Flag == "c++" || Flag == "-xc++" ||
           (Flag.starts_with("-std=") && Flag.contains("++"));
  });
  return IsAsked || (!compiles(P, For) && compiles(AsCXX, For)) ? AsCXX : P;
}

static Error explainCrash(const Program &P, const Triple &For,
                          const Exit &Crash) {
  Expected<Exit> Reading =
      isolate([&](raw_ostream &) { return compiles(P, For) ? 0 : 1; });
  if (!Reading)
    return Reading.takeError();
  if (Reading->succeeded())
    return harnessError("{0}: failed with {1}\n{2}", P.Name, Crash.describe(),
                        Crash.Errors);
  return inputError("{0}: {1} cannot read this file ({2}). Either it is too "
                    "large or too deeply nested, or this is a bug in {1}\n{3}",
                    P.Name, P.Lang == Language::IR ? "LLVM" : "clang",
                    Crash.describe(), Crash.Errors);
}

Expected<std::string> OneFileCommand::isolateJob(Work<std::string> Job) const {
  Expected<Triple> For = resolveTarget(TargetName);
  if (!For)
    return For.takeError();
  Expected<Program> P = loadProgram(Path);
  if (!P)
    return P.takeError();

  return attempt(
      [&] { return Job(chooseLanguage(*P, CompilerFlags, *For), *For); },
      [&](const Exit &Crash) {
        P->addFlags(CompilerFlags);
        return explainCrash(*P, *For, Crash);
      });
}

} // namespace abismith
