#include "harness/commands/Command.h"
#include "harness/history/Regressions.h"
#include "harness/history/Scores.h"
#include "harness/output/Console.h"
#include "harness/output/FindingText.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {
namespace {

void printOutcome(const History &H) {
  std::string Text;
  for (const TrackedFinding &F : H.Findings)
    Text += formatv("{0,-15}{1}: {2}\n", spell(F.Now), F.Id, headline(F.Kind));
  const Round &Last = H.Rounds.back();
  for (const std::string &Line : regressionLines(Last.total().Regressions))
    Text += formatv("{0,-15}{1}\n", "worse", Line);
  Text +=
      formatv("{0}: {1}\n", spell(Last.conclusion()).upper(), Last.describe());
  Console(/*Json=*/false).print(Text);
}

class ConcludeCommand : public Command {
public:
  void declare(Arguments &Args) override {
    Args.option("DIR", Path, "", "The --out of the runs");
    Args.option("GROUP", Group, "", "Their --group");
    Args.option("--copies", CopiesFile, "FILE",
                "The output of `abismith copies --json`");
    Args.option("--timings", TimingFiles, "FILE",
                "The JSON output of abismith-bench; may be repeated");
    Args.option("--error", Complaint, "TEXT",
                "Record that a step failed, so that the group cannot pass");
  }

  Expected<ExitStatus> run() override {
    auto Folder = Store::open(Path, Store::MustExist);
    if (!Folder)
      return Folder.takeError();
    if (Error Problem = record(**Folder))
      return Problem;
    Expected<History> H = History::load(**Folder);
    if (!H)
      return H.takeError();
    printOutcome(*H);
    const Round &Last = H->Rounds.back();
    if (Last.conclusion() == Conclusion::Incomplete)
      return harnessError("not every run was completed. {0}",
                          Last.total().Error);
    return Last.conclusion() == Conclusion::Pass ? ExitStatus::Clean
                                                 : ExitStatus::Findings;
  }

private:
  /// The group's subject, whose figures must not get worse.
  Expected<SideInfo> findSubject(const Store &Folder) const {
    Expected<std::vector<Summary>> Runs = Folder.runs();
    if (!Runs)
      return Runs.takeError();
    erase_if(*Runs, [&](const Summary &Run) {
      return Run.Group != Group || Run.Subjects.empty();
    });
    if (Runs->empty() || Group.empty())
      return inputError("{0} has no run with --group '{1}'", Path, Group);
    if (Runs->back().Command == "conclude")
      return inputError("the group '{0}' is concluded already", Group);
    return Runs->front().Subjects.front();
  }

  Error record(Store &Folder) const {
    Expected<SideInfo> Subject = findSubject(Folder);
    if (!Subject)
      return Subject.takeError();
    Summary Run = Summary::begin("conclude", Group);
    Run.Subjects = {{*Subject}};
    Run.Error = Complaint;
    if (!CopiesFile.empty())
      if (Error Problem = readCopies(CopiesFile).moveInto(Run.Copies))
        return Problem;
    if (!TimingFiles.empty())
      if (Error Problem = readTimings(TimingFiles).moveInto(Run.Timings))
        return Problem;
    if (Error Problem = Folder.saveRun(Run))
      return Problem;

    Expected<History> H = History::load(Folder);
    if (Error Problem =
            H ? findRegressions(Folder, *H).moveInto(Run.Regressions)
              : H.takeError())
      return Problem;
    Run.Finished = true;
    return Folder.saveRun(Run);
  }

  std::string Path, Group, CopiesFile, Complaint;
  std::vector<std::string> TimingFiles;
};

} // namespace

std::unique_ptr<Command> makeConcludeCommand() {
  return std::make_unique<ConcludeCommand>();
}

} // namespace abismith
