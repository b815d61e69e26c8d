#include "harness/store/Merge.h"

#include "harness/commands/Command.h"
#include "harness/output/Console.h"

using namespace llvm;

namespace abismith {
namespace {

class MergeCommand : public Command {
public:
  void declare(Arguments &Args) override {
    Args.option("OUT", OutPath, "", "The folder to create or add to");
    Args.option("DIR", Paths, "", "The --out of other runs");
    Args.flag("--json", Json, "Print the summary as JSON, and nothing else");
  }

  Expected<ExitStatus> run() override {
    std::vector<std::unique_ptr<Store>> Opened;
    std::vector<const Store *> Sources;
    for (const std::string &Path : Paths) {
      if (Error Problem = Store::open(Path, Store::MustExist)
                              .moveInto(Opened.emplace_back()))
        return Problem;
      if (!sys::fs::equivalent(Path, OutPath))
        Sources.push_back(Opened.back().get());
    }
    auto Out = Store::open(OutPath, Store::Create);
    auto Merged = Out ? merge(**Out, Sources) : Out.takeError();
    if (!Merged)
      return Merged.takeError();

    Console Screen(Json);
    for (const std::string &Warning : Merged->Warnings)
      Screen.print(Warning + "\n");
    Screen.print(formatv("{0} holds {1}, {2}, and {3:N} of {4}\n", OutPath,
                         counted(Merged->Runs, "run"),
                         counted(Merged->Findings, "finding"),
                         Merged->CasesKept,
                         counted(Merged->CasesSeen, "corpus case"))
                     .str());
    if (Json)
      outs() << encodeLine(*Merged);
    return ExitStatus::Clean;
  }

private:
  std::string OutPath;
  std::vector<std::string> Paths;
  bool Json = false;
};

} // namespace

std::unique_ptr<Command> makeMergeCommand() {
  return std::make_unique<MergeCommand>();
}

} // namespace abismith
