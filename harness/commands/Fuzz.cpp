#include "fuzz/case/Features.h"
#include "harness/campaign/Campaign.h"
#include "oracle/support/Errors.h"

#include <random>

using namespace llvm;

namespace abismith {
namespace {

class FuzzCommand : public Command {
public:
  void declare(Arguments &Args) override {
    Args.option("--time", Time, "T",
                "How long to run, with feedback: 30s, 5m, 1h, or 0 for until "
                "stopped (default: 60s)");
    Args.option("--cases", P.Cases, "N",
                "Run exactly the first N cases of the seed, repeatably");
    Args.option("--max-findings", P.MaxFindings, "N",
                "Stop at this many findings that no rule names");
    Args.option("--seed", Seed, "N",
                "Default: 1 with --cases, otherwise random");
    Args.option("--shard", Shard, "I/N",
                "Do only part I of N, counting from 0; N/N is the same as 0/N");
    Args.choice("--generator", P.Generator, generatorNames(),
                "Where cases come from");
    Args.choice("--profile", ProfileName, {"all", "plain"},
                "`plain` is C structs of plain scalars only");
    Args.list("--only", Only, "FEATURE,...",
              "Every case has one of these features");
    Args.list("--without", Without, "FEATURE,...",
              "No case has any of these features");
    Args.flag("--screen", P.ScreenOnly,
              "Compare classifications, and run only the cases that differ");
    Args.flag("--unguided", Unguided, "Do not steer by coverage");
    Options.declare(Args);

    std::string List = "Features:\n";
    for (Feature F : FeatureSet::all().list())
      List += formatv("  {0,-27} {1}\n", nameOf(F), helpOf(F));
    Args.footer(List);
  }

  Expected<ExitStatus> run() override {
    if (Options.Sides.wantsFaultList())
      return Options.Sides.listFaults();
    if (Error Problem = completePlan())
      return Problem;
    catchStopSignals();
    auto R = Results::begin("fuzz", Options, CompilerFlags);
    if (!R)
      return R.takeError();
    return (*R)->end(fuzz(**R));
  }

private:
  Error completePlan() {
    if (P.Cases && !Time.empty())
      return inputError("give --time or --cases, not both");
    if (P.Cases == 0U)
      return inputError("--cases must be at least 1");
    if (Error Problem = parseTime(Time.empty() ? "60s" : Time).moveInto(P.Time))
      return Problem;
    auto [Part, Whole] = StringRef(Shard).split('/');
    if (Part.getAsInteger(10, P.Shard) || Whole.getAsInteger(10, P.Shards) ||
        P.Shards == 0 || P.Shard > P.Shards)
      return inputError("--shard takes I/N, with I from 0 to N, not '{0}'",
                        Shard);
    P.Shard %= P.Shards;
    P.Seed = Seed.value_or(P.Cases ? 1 : std::random_device()());
    P.JobCount = Options.jobs();
    return Error::success();
  }

  /// A subject that builds no C names the generator that can test it.
  Error followSubjects(ArrayRef<Setup> Setups) {
    for (const Setup &S : Setups) {
      const std::string &Own = S.Subject->Generator;
      if (Own != Setups.front().Subject->Generator)
        return inputError("{0} and {1} cannot be tested in one run",
                          Setups.front().Subject->Name, S.Subject->Name);
      if (Own.empty())
        continue;
      if (P.Generator != "typed" && P.Generator != Own)
        return inputError("--generator {0} cannot test {1}", P.Generator,
                          S.Subject->Name);
      P.Generator = Own;
    }
    return Error::success();
  }

  Error fuzz(Results &R) {
    if (Error Problem = followSubjects(R.Setups))
      return Problem;
    R.Run.Generator = P.Generator;
    R.Run.Seed = P.Seed;
    R.Run.Cases = P.Cases.value_or(0);
    R.Run.Shard = P.Shard;
    R.Run.Shards = P.Shards;
    std::vector<std::unique_ptr<Explorer>> Explorers;
    for (unsigned Subject = 0; Subject < R.Setups.size(); ++Subject) {
      ExplorerOptions How = R.explorerOptions(Subject);
      How.Kind = ProfileName == "plain" ? Profile::Plain : Profile::All;
      How.Only = Only;
      How.Without = Without;
      How.ScreenOnly = P.ScreenOnly;
      How.Guided = !Unguided;
      R.Screen.print(formatv("testing {0} against {1} on {2}, seed {3}\n",
                             How.Sides.Subject->Name, R.Run.Reference.Name,
                             Triple(R.Run.Target).getArchName(), P.Seed)
                         .str());
      if (Error Problem =
              makeExplorer(P.Generator, How).moveInto(Explorers.emplace_back()))
        return Problem;
      R.noteSupport(Subject, *Explorers.back());
    }
    if (Error Problem = runCampaign(P, Explorers, R))
      return Problem;
    return R.Run.unknownFindings() ? Error::success() : checkWorth(R.Run);
  }

  /// A run that checked too little is an error, never a pass.
  Error checkWorth(const Summary &Run) const {
    if (Run.Programs == 0 && !(P.ScreenOnly && Run.Screened))
      return harnessError("nothing was checked");
    if (Run.Invalid > Run.Programs / 10)
      return harnessError("the reference could not build {0} of the cases",
                          Run.Invalid);
    StringRef RecordResult = nameOf(Feature::RecordResult);
    if (is_contained(Without, RecordResult) ||
        is_contained(Without, nameOf(Feature::Returns)))
      return Error::success();
    for (const SubjectSummary &S : Run.Subjects)
      if (is_contained(S.Lacking, RecordResult))
        return harnessError("{0} cannot return a struct", S.Name);
    if (Run.AggregateReturns == 0)
      return harnessError("no function that returns an aggregate was checked");
    return Error::success();
  }

  Plan P{.Generator = "typed"};
  RunOptions Options{.DefaultOut = "abismith-out"};
  std::string Time, Shard = "0/1", ProfileName = "all";
  std::optional<uint64_t> Seed;
  std::vector<std::string> Only, Without;
  bool Unguided = false;
};

} // namespace

std::unique_ptr<Command> makeFuzzCommand() {
  return std::make_unique<FuzzCommand>();
}

} // namespace abismith
