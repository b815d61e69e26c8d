// What became of each finding, over the runs of an output folder.
#pragma once

#include "harness/store/Store.h"

namespace abismith {

/// In the order of a report. The first three fail it.
enum class Status { New, StillFailing, NotReplayed, Fixed, Known, Flaky };
constexpr auto namesOf(Status) {
  return std::array{"new",   "still failing", "not replayed",
                    "fixed", "known",         "flaky"};
}
constexpr bool isOpen(Status S) { return S <= Status::NotReplayed; }

enum class Conclusion { Pass, Fail, Incomplete };
constexpr auto namesOf(Conclusion) {
  return std::array{"pass", "fail", "incomplete"};
}

/// Runs that count as one: those of a `--group`, the shards of one job, or a
/// run alone.
struct Round {
  /// Oldest first, and never empty.
  std::vector<Summary> Runs;
  /// How many findings had each status when it ended.
  std::map<Status, unsigned> Tally;

  double started() const { return Runs.front().Started; }
  unsigned count(Status S) const { return Tally.contains(S) ? Tally.at(S) : 0; }
  unsigned countOpen() const;
  /// Runs that were killed, are still running or ended with an error.
  size_t countIncomplete() const;
  /// Its runs' counts, times, regressions, scores and errors together. A side
  /// that several have appears once.
  Summary total() const;
  Conclusion conclusion() const;
  /// "2 new findings, 1 still failing".
  std::string describe() const;
};

struct TrackedFinding : Finding {
  Status Now = Status::New;
  /// The round in which it began to fail, the last time that it did.
  size_t Since = 0;
};

struct History {
  /// In the order of their last runs, and never empty.
  std::vector<Round> Rounds;
  /// As of the last round, in order of status and then of Id. A finding is
  /// fixed only by a replay that passes, and leaves the list a round later.
  /// Deleting its folder also makes it leave.
  std::vector<TrackedFinding> Findings;

  static llvm::Expected<History> load(const Store &Folder);
};

} // namespace abismith
