// What one run of `fuzz` or `check` did. It is what `--json` prints.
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

struct Summary : Counts {
  /// Random, so that a run is the same run in any folder that it is merged
  /// into.
  std::string Uid;
  /// "fuzz" or "check".
  std::string Command;
  /// Seconds since 1970.
  int64_t Started = 0;
  double Seconds = 0, CpuSeconds = 0;
  /// False while it runs, and for ever if it was killed.
  bool Finished = false;

  std::string Generator;
  uint64_t Seed = 0;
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
  /// Rules that concern these sides and named nothing.
  std::vector<std::string> IdleRules;
  std::vector<Regression> Regressions;
  /// Why the run is an error, if it is.
  std::string Error;

  size_t unknownFindings() const {
    return llvm::count_if(Findings, [](auto &F) { return !F.Known; });
  }

  void fields(auto &&F) {
    Counts::fields(F);
    F("uid", Uid), F("command", Command), F("started", Started);
    F("seconds", Seconds), F("cpu_seconds", CpuSeconds),
        F("finished", Finished);
    F("generator", Generator), F("seed", Seed), F("target", Target);
    F("flags", Flags), F("opt", Levels), F("reference", Reference);
    F("subjects", Subjects), F("signatures", Signatures), F("leaves", Leaves);
    F("timeline", Timeline), F("findings", Findings), F("flaky", Flaky);
    F("idle_rules", IdleRules), F("regressions", Regressions),
        F("error", Error);
  }
};

} // namespace abismith
