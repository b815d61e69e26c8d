#include "fuzz/julia/JudgeCalls.h"

#include "fuzz/export/Export.h"
#include "oracle/frontend/Tools.h"
#include "oracle/julia/Julia.h"
#include "oracle/support/Errors.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith {

static constexpr const char *Script =
#include "embedded/fuzz/julia/CCall.jl.inc"
    ;

/// The command that makes a library of exported cases, less its files.
static std::vector<std::string> getLibraryCommand(const Setup &S) {
  std::vector<std::string> Words = S.Reference->Command;
  append_values(Words, "-O" + utostr(S.Levels.front()), "-w", "-shared",
                "-fPIC", "-DLIBRARY");
  append_range(Words, S.Flags);
  return Words;
}

static Error buildLibrary(const Setup &S, StringRef Source,
                          const std::string &Path) {
  Invocation Compile{getLibraryCommand(S), {.MemoryMiB = 0}, Source.str()};
  if (S.Reference->Needs)
    Compile.Words.front() = getLLVMTool("clang");
  append_values(Compile.Words, "-xc", "-", "-o", Path);
  Expected<Exit> End = execute(Compile);
  if (!End)
    return End.takeError();
  if (!End->succeeded())
    return harnessError("the reference cannot build the C halves: {0}",
                        End->Errors);
  return Error::success();
}

namespace {

/// Follows the script's output, in which every line is `cN WHAT`.
struct Transcript {
  MutableArrayRef<Verdict> Verdicts;
  unsigned Level;
  /// The first case that is not done, and how far it has got.
  size_t Next = 0;
  std::string Step;

  void fail(FailureKind Kind, StringRef Where, StringRef Expected,
            StringRef Actual) {
    bool JuliaCalls = Step != "cfunction";
    Verdicts[Next].Failures.push_back(
        {Kind, JuliaCalls ? Role::Subject : Role::Reference,
         JuliaCalls ? Role::Reference : Role::Subject, Level,
         (Step == "types" ? Where : Step + ", " + Where).str(), Expected.str(),
         Actual.str()});
  }

  void read(StringRef Line) {
    if (Next == Verdicts.size() ||
        !Line.consume_front("c" + utostr(Next) + " "))
      return;
    auto [Where, Values] = Line.split(": expected ");
    auto [Expected, Actual] = Values.split(", actual ");
    if (!Values.empty()) {
      fail(Where == "exception" ? FailureKind::Crash : FailureKind::Value,
           Where, Expected, Actual);
    } else if (Line.consume_front("unsupported: ")) {
      Verdicts[Next] = {.Result = Outcome::Unsupported,
                        .Note = "Julia has no " + Line.str()};
    } else if (Line == "done") {
      finish();
    } else {
      Step = Line;
    }
  }

  void finish() {
    Verdicts[Next].Executed = Step == "cfunction";
    Verdicts[Next++].conclude(/*SubjectIsExact=*/false);
    Step.clear();
  }
};

} // namespace

/// The Note of a verdict that fails is the Julia half of its case.
static Expected<BatchVerdict> judgeCalls(const Setup &S, ArrayRef<Case> Cases) {
  BatchVerdict Out{std::vector<Verdict>(Cases.size())};
  if (Cases.empty())
    return Out;
  if (any_of(Cases, [](const Case &C) { return C.Lang != Dialect::C; }))
    return inputError("Julia calls C, not C++");
  Expected<ScratchFolder> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  Expected<ExportedCases> Exported = exportCases(
      map_to_vector<0>(Cases, signatureOf), {S.Machine->triple(), S.Flags});
  if (!Exported)
    return Exported.takeError();
  std::vector<std::string> Arguments = {*Folder / "cases.so"};
  if (Error Problem = buildLibrary(S, Exported->Source, Arguments[0]))
    return Problem;
  auto PathOf = [&](size_t I, const char *Extension) {
    return *Folder / ("c" + utostr(I) + Extension);
  };
  for (auto [I, Description] : enumerate(Exported->Descriptions))
    if (Error Problem = writeFile(PathOf(I, ".json"), encodeLine(Description)))
      return Problem;

  // One Julia takes all the cases; another takes over if it dies.
  for (Transcript Seen{Out.Cases, S.Levels.front()};
       Seen.Next != Cases.size();) {
    Arguments.resize(1);
    for (size_t I : seq(Seen.Next, Cases.size()))
      Arguments.push_back(PathOf(I, ".json"));
    Expected<Exit> End = runJulia(*S.Subject, *Folder, Script, Arguments);
    if (!End)
      return End.takeError();
    size_t First = Seen.Next;
    for (StringRef Line : split(End->Output, '\n'))
      Seen.read(Line);
    if (!Seen.Step.empty()) {
      Seen.fail(End->How == Exit::TimedOut ? FailureKind::Hang
                                           : FailureKind::Crash,
                "the process", "", End->describe());
      Seen.finish();
    }
    if (Seen.Next == First)
      return harnessError("{0} cannot run the cases: {1}\n{2}", S.Subject->Name,
                          End->describe(), End->Errors);
  }
  for (auto [I, V] : enumerate(Out.Cases))
    if (V.failed())
      if (Error Problem = readFile(PathOf(I, ".jl")).moveInto(V.Note))
        return Problem;
  return Out;
}

static constexpr const char *Reproducer =
    R"(# Exits with status 1 if ccall or @cfunction disagrees with C.
const LIBRARY = joinpath(mktempdir(), "repro.so")
const C = raw"""
{0}"""
open(io -> write(io, C), `{1} -xc - -o $LIBRARY`, "w", stdout)

{2}
failures > 0 && exit(1)
{3}_ccall()
wrong = {3}_cfunction() + unsafe_load(cglobal((:{3}_failures, LIBRARY), Cint))
exit(failures + wrong > 0)
)";

static void reproduce(const Setup &S, const Suspect &Failed, Finding &F) {
  F.Extension = ".jl";
  // The case keeps the number that it had in its batch.
  StringRef Name = StringRef(Failed.Seen.Note).split("_ccall()").first;
  Name = Name.substr(Name.rfind(' ') + 1);
  ExportOptions Options{S.Machine->triple(), S.Flags};
  to_integer(Name.substr(1), Options.FirstNumber, 10);
  if (auto Exported =
          expectedToOptional(exportCases(signatureOf(Failed.Failing), Options)))
    F.Source =
        formatv(Reproducer, Exported->Source, joinCommand(getLibraryCommand(S)),
                Failed.Seen.Note, Name);
}

static Error confirm(const Setup &S, const Suspect &, Finding &F) {
  Expected<ScratchFolder> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  Expected<Exit> End = runJulia(*S.Subject, *Folder, F.Source, {});
  if (!End)
    return End.takeError();
  // Status 1 alone may be an error in the reproducer.
  F.Confirmed = !End->succeeded() &&
                (End->How != Exit::Exited || F.Kind == FailureKind::Crash ||
                 StringRef(End->Output).contains(": expected "));
  return Error::success();
}

// Each size of vector has a rule of its own in the psABI.
const Route JuliaRoute = {
    "julia",
    judgeCalls,
    reproduce,
    confirm,
    {Feature::OneLaneVector, Feature::SmallVector, Feature::Vector8}};

} // namespace abismith
