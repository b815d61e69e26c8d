#include "fuzz/reduce/CVise.h"
#include "fuzz/reduce/ReduceProgram.h"
#include "harness/campaign/Inputs.h"
#include "harness/campaign/Jobs.h"
#include "harness/campaign/Results.h"
#include "oracle/support/Errors.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace abismith {
namespace {

class ReduceCommand : public Command {
public:
  void declare(Arguments &Args) override {
    Args.option("FILE|FINDING", Path, "",
                "A source file that fails, or a finding's folder");
    Args.option("--time", Time, "T",
                "Stop after this long, and keep the smallest form so far: 30s, "
                "5m, 1h (default: no limit)");
    Options.declare(Args);
    Args.footer("A finding's own subject, reference, target and flags are the "
                "defaults.");
  }

  Expected<ExitStatus> run() override {
    if (Options.Sides.wantsFaultList())
      return Options.Sides.listFaults();
    if (Options.Sides.Subjects.size() > 1)
      return inputError("reduce takes one subject");
    if (Error Problem = parseTime(Time).moveInto(Limit))
      return Problem;
    if (Error Problem = readInput())
      return Problem;
    catchStopSignals(OnStop::WindUp);
    if (Error Problem =
            Results::begin("reduce", Options, CompilerFlags).moveInto(R))
      return Problem;
    R->Screen.print(formatv("reducing {0}, with {1} against {2}\n", Path,
                            R->Run.Subjects[0].Name, R->Run.Reference.Name)
                        .str());
    return R->end(Origin.Case != nullptr ? reduceCase() : reduceSource());
  }

private:
  Error readInput() {
    if (sys::fs::is_directory(Path) && !isFindingFolder(Path))
      return inputError("{0} is a folder, but not that of one finding", Path);
    Expected<Inputs> Given = gatherInputs(Path);
    if (!Given)
      return Given.takeError();
    if (!Given->Cases.empty()) {
      Origin.Generator = Given->Cases.begin()->first;
      Origin.Case = Given->Cases.begin()->second.front();
    } else if (!Given->Programs.empty()) {
      Origin.Generator = "file";
      Origin.Title = Origin.Repro = Path;
    } else {
      Origin = Given->Findings.front();
      takeDefaults();
    }
    return Error::success();
  }

  void takeDefaults() {
    if (Options.Sides.Subjects.empty())
      Options.Sides.Subjects = {Origin.Subject.Name};
    if (Options.Sides.Reference.empty() && Origin.Reference.Name != "clang-22")
      Options.Sides.Reference = Origin.Reference.Name;
    if (Options.Sides.Target.empty())
      Options.Sides.Target = Origin.Target;
    if (Options.Sides.Levels.empty() && !Origin.Failures.empty() &&
        Origin.Failures.front().Level % 2)
      Options.Sides.Levels = {0, Origin.Failures.front().Level};
    if (CompilerFlags.empty())
      CompilerFlags = Origin.Flags;
  }

  bool shouldStop() const {
    return stopRequested() ||
           (Limit.count() && std::chrono::steady_clock::now() - Start > Limit);
  }

  /// A generator shrinks its own cases.
  Error reduceCase() {
    ExplorerOptions How = R->explorerOptions(0);
    How.ReplayOnly = true;
    Jobs Pool(1, /*InOrder=*/true);
    if (Error Problem = Pool.start(0, 1, [&](Messenger Send) {
          auto E = makeExplorer(Origin.Generator, How);
          return E ? (*E)->replay(Origin.Case, Send) : E.takeError();
        }))
      return Problem;
    while (!Pool.active().empty()) {
      // Until the job has seen the failure, there is nothing to keep.
      if (const auto &Smallest = Pool.active().front().Suspect;
          Smallest && shouldStop())
        return R->absorb(0, {.Found = Smallest});
      if (stopRequested())
        return harnessError("stopped before the failure was seen");
      if (Error Problem = Pool.poll([&](const Jobs::Job &, Message M) {
            return R->absorb(0, std::move(M));
          }))
        return Problem;
    }
    if (R->Run.Findings.empty())
      return nothingToReduce(Path, R->Setups[0]);
    return Error::success();
  }

  /// The built-in lowerings of the target, the plainest first.
  std::vector<SideRef> controls() const {
    std::vector<SideRef> Found;
    for (StringRef Name : {"lowering:copy", "lowering"})
      if (auto Made = expectedToOptional(
              makeSubject(Name, R->Setups[0].Machine->triple(), CompilerFlags)))
        Found.push_back(*Made);
    return Found;
  }

  Error reduceSource() {
    Expected<Program> P = loadProgram(Origin.Repro);
    if (!P)
      return P.takeError();
    Expected<Finding> F = reduceProgram(
        *P,
        {R->Setups[0], controls(), Options.jobs(), [&] { return shouldStop(); },
         [&](const Twine &Line) { R->Screen.print((Line + "\n").str()); }});
    if (!F)
      return F.takeError();
    F->Generator = Origin.Generator;
    F->Title = Origin.Title;
    // An identity of its own keeps it from replacing the original.
    F->nameAfterText(Origin.Id.empty() ? sys::path::stem(Path)
                                       : StringRef(Origin.Id).rsplit('-').first,
                     F->Source);
    R->Screen.print(
        formatv("{0} {1:N} characters to {2:N}, white space aside\n",
                shouldStop() ? "stopped early, having reduced" : "reduced",
                visibleSize(P->Text), visibleSize(F->Source))
            .str());
    Message Result{.Found = std::move(*F)};
    Result.Done.Programs = 1;
    return R->absorb(0, std::move(Result));
  }

  std::string Path, Time = "0";
  RunOptions Options{.DefaultOut = "abismith-reduced"};
  std::chrono::duration<double> Limit{};
  std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
  /// The finding that was given, or what stands for one.
  Finding Origin;
  std::unique_ptr<Results> R;
};

} // namespace

std::unique_ptr<Command> makeReduceCommand() {
  return std::make_unique<ReduceCommand>();
}

} // namespace abismith
