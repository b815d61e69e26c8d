// What one run of a command did. It is what `--json` prints.
#pragma once

#include "fuzz/explore/Explorer.h"

namespace abismith {

struct SubjectSummary : SideInfo {
  /// Features, or combinations joined by " + ", that it refuses.
  std::vector<std::string> Lacking;
  /// How many executed cases had each feature.
  std::map<std::string, uint64_t> Features;

  void fields(auto &&F) {
    SideInfo::fields(F), F("lacking", Lacking), F("features", Features);
  }
};

struct CoveragePoint {
  double Seconds = 0;
  uint64_t Coverage = 0;
  uint64_t Signatures = 0;
  void fields(auto &&F) {
    F("seconds", Seconds), F("coverage", Coverage), F("signatures", Signatures);
  }
};

/// A measurement that is higher than in the baseline.
struct Regression {
  std::string What;
  uint64_t Before = 0, After = 0;
  void fields(auto &&F) {
    F("what", What), F("before", Before), F("after", After);
  }
};

/// What a run saw of a finding. Where runs or subjects differ, the one that is
/// later in this list counts.
enum class Sighting {
  Flaky,
  /// It was replayed, and passed.
  Passes,
  /// It was replayed, and failed: as another finding, if it is no more than
  /// this.
  Changed,
  Known,
  Fails,
};
constexpr auto namesOf(Sighting) {
  return std::array{"flaky", "passes", "changed", "known", "fails"};
}

/// One side's figure for one workload of the benchmarks.
struct Score {
  std::string Workload, Side;
  /// The median and the quartiles of the repetitions.
  double Value = 0, Low = 0, High = 0;
  void fields(auto &&F) {
    F("workload", Workload), F("side", Side);
    F("value", Value), F("low", Low), F("high", High);
  }
};

struct Summary : Counts {
  /// Random, so that a run is the same run in any folder that it is merged
  /// into.
  std::string Uid;
  /// "fuzz", "check" or "conclude".
  std::string Command;
  /// Runs with one `--group` are reported as one, as a night's are.
  std::string Group;
  /// Seconds since 1970.
  double Started = 0;
  double Seconds = 0, CpuSeconds = 0;
  /// False while it runs, and for ever if it was killed.
  bool Finished = false;

  std::string Generator;
  uint64_t Seed = 0;
  /// Zero for a run with feedback.
  uint64_t Cases = 0;
  unsigned Shard = 0, Shards = 1;
  std::string Target;
  std::vector<std::string> Flags;
  std::vector<unsigned> Levels;
  SideInfo Reference;
  std::vector<SubjectSummary> Subjects;

  /// Distinct signatures executed in both crossed pairings, and their scalar
  /// fields. Past a million they are estimated from a sample.
  uint64_t Signatures = 0, Leaves = 0;
  /// At most a hundred points or so.
  std::vector<CoveragePoint> Timeline;

  std::vector<Finding> Findings;
  /// Failures that did not repeat. They do not fail the run.
  std::vector<Finding> Flaky;
  /// By Id. Store::saveRun adds those of the two lists above.
  std::map<std::string, Sighting> Sightings;
  /// Rules that concern these sides and named nothing.
  std::vector<std::string> IdleRules;
  std::vector<Regression> Regressions;
  /// Bytes copied, and run time as a ratio to the reference's.
  std::vector<Score> Copies, Timings;
  /// Why the run is an error, if it is.
  std::string Error;

  /// A run of \p Command that starts now.
  static Summary begin(llvm::StringRef Command, llvm::StringRef Group);

  bool isComplete() const { return Finished && Error.empty(); }
  void sight(const std::string &Id, Sighting Seen) {
    Sightings[Id] = std::max(Sightings[Id], Seen);
  }

  size_t unknownFindings() const {
    return llvm::count_if(Findings, [](auto &F) { return !F.Known; });
  }

  void fields(auto &&F) {
    Counts::fields(F);
    F("uid", Uid), F("command", Command), F("group", Group);
    F("started", Started), F("seconds", Seconds), F("cpu_seconds", CpuSeconds);
    F("finished", Finished), F("generator", Generator), F("seed", Seed);
    F("cases", Cases), F("shard", Shard), F("shards", Shards);
    F("target", Target), F("flags", Flags), F("opt", Levels);
    F("reference", Reference), F("subjects", Subjects);
    F("signatures", Signatures), F("leaves", Leaves), F("timeline", Timeline);
    F("findings", Findings), F("flaky", Flaky), F("sightings", Sightings);
    F("idle_rules", IdleRules), F("regressions", Regressions);
    F("copies", Copies), F("timings", Timings), F("error", Error);
  }
};

} // namespace abismith
