// How a generator takes part in a campaign. The campaign forks a job for each
// assignment; the job makes cases, judges them, reduces those that fail, and
// sends back messages.
#pragma once

#include "fuzz/findings/Rules.h"
#include "fuzz/generate/Policy.h"
#include "oracle/build/Build.h"

namespace abismith {

struct Counts : BuildCounts {
  /// Compared without running.
  uint64_t Screened = 0;
  /// Cases or files that were judged.
  uint64_t Programs = 0;
  uint64_t Unsupported = 0;
  /// Cases that the reference could not build: errors of the generator.
  uint64_t Invalid = 0;
  /// Csmith's programs that were replaced, having no end or no one behaviour.
  uint64_t Skipped = 0;
  /// The functions in Csmith's programs.
  uint64_t Functions = 0;
  /// Functions of executed cases that return an aggregate.
  uint64_t AggregateReturns = 0;
  Constructions ByReference, BySubject;

  Counts &operator+=(const Counts &Other);
  /// Counts one case or file under its outcome.
  void add(const Verdict &V);

  void fields(auto &&F) {
    BuildCounts::fields(F);
    F("screened", Screened), F("programs", Programs);
    F("unsupported", Unsupported), F("invalid", Invalid);
    F("skipped", Skipped), F("functions", Functions);
    F("aggregate_returns", AggregateReturns);
    F("reference_constructions", ByReference);
    F("subject_constructions", BySubject);
  }
};

/// A signature that ran in both crossed pairings.
struct ExecutedSignature {
  uint64_t Hash = 0;
  uint64_t Leaves = 0;
  void fields(auto &&F) { F("hash", Hash), F("leaves", Leaves); }
};

struct Message {
  Counts Done;
  std::vector<ExecutedSignature> Signatures;
  /// How many executed cases had each feature.
  std::map<std::string, uint64_t> Features;
  /// Cases that reached something new, for Explorer::learn. They are JSON text,
  /// which takes a hundredth of the memory of its values.
  std::vector<std::string> Novel;
  /// The failure that the job is about to reduce. It is reported as it is if
  /// the job is stopped before it sends a finding or ends.
  std::optional<Finding> Suspect;
  /// A reduced finding, or a reduced refusal.
  std::optional<Finding> Found;
  /// The Id of a stored finding that was judged again, and how that went.
  std::string Replayed;
  bool ReplayFailed = false;
  /// Features that lead to a cause which has been reported already.
  std::optional<Cause> Avoid;
  /// A line for the user's log.
  std::string Warning;
  /// The campaign sets these when the job fails.
  std::string Error;
  bool BadInput = false;
  /// The campaign sets this too: what the job has used so far.
  double CpuSeconds = 0;
  /// Named counts for `--baseline`, of which more is worse.
  std::map<std::string, uint64_t> Measurements;

  /// Adds what \p V measured of the case or file that \p Name stands for.
  void measure(llvm::StringRef Name, const Verdict &V);

  void fields(auto &&F) {
    F("done", Done), F("signatures", Signatures), F("features", Features);
    F("novel", Novel), F("suspect", Suspect), F("found", Found),
        F("avoid", Avoid);
    F("warning", Warning), F("error", Error), F("bad_input", BadInput);
    F("replayed", Replayed), F("replay_failed", ReplayFailed);
    F("measurements", Measurements), F("cpu", CpuSeconds);
  }
};

struct Assignment {
  uint64_t Seed = 0;
  /// Cases First to First + Count - 1 of the seed.
  uint64_t First = 0;
  unsigned Count = 0;
  /// Without feedback, the job's results depend on nothing but the three above
  /// and the rules. With it, the job may also use the next Spread * Count
  /// cases, mutate what it has learnt, and avoid Causes.
  bool Feedback = false;
  static constexpr unsigned Spread = 64;
  /// What the campaign has found so far with this subject.
  llvm::ArrayRef<Cause> Causes;
  /// The names of the rules that already have a finding to show.
  llvm::ArrayRef<std::string> FiredRules;
};

using Messenger = llvm::function_ref<void(const Message &)>;

class Explorer {
public:
  virtual ~Explorer() = default;

  /// Runs in the job's own process.
  virtual llvm::Error explore(const Assignment &Work, Messenger Send) const = 0;

  /// Judges stored cases, each the `Case` of a finding or a corpus entry, and
  /// sends findings for those that fail.
  virtual llvm::Error replay(llvm::ArrayRef<llvm::json::Value> Cases,
                             Messenger Send) const = 0;

  /// Takes a novel case, or one from a stored corpus, in the campaign's
  /// process. Returns whether it is worth keeping.
  virtual llvm::Expected<bool> learn(const llvm::json::Value &) {
    return false;
  }

  /// How much has been reached, in any unit that only grows.
  virtual uint64_t coverage() const { return 0; }

  /// Fewer cases than this waste time on starting up; more delay findings.
  unsigned SmallestBatch = 1, LargestBatch = 1;
  /// A batch that takes more CPU time than this gains little.
  double LongestBatchSeconds = 6;
  /// The features that were asked about, and those that the subject lacks.
  std::vector<std::string> Probed, Lacking;
};

struct ExplorerOptions {
  Setup Sides;
  /// The run's other subjects, to see which of them share a finding.
  std::vector<Setup> Others;
  std::vector<Rule> Rules;
  Profile Kind = Profile::All;
  /// Names of features, from `--only` and `--without`.
  std::vector<std::string> Only, Without;
  bool ScreenOnly = false;
  /// Whether coverage steers a campaign that has feedback.
  bool Guided = true;
  /// It will only replay, so it need not ask what the subject supports.
  bool ReplayOnly = false;
};

/// The names in the table of generators.
std::vector<std::string> generatorNames();

llvm::Expected<std::unique_ptr<Explorer>>
makeExplorer(llvm::StringRef Generator, const ExplorerOptions &Options);

} // namespace abismith
