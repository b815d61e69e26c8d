// Gathers the messages of a run's jobs into its summary, its folder and the
// console. `fuzz` and `check` share it.
#pragma once

#include "harness/Subjects.h"
#include "harness/campaign/DistinctCounter.h"
#include "harness/output/Console.h"
#include "harness/store/Store.h"

namespace abismith {

struct RunOptions {
  SetupOptions Sides;
  std::vector<std::string> RuleFiles;
  /// Without either, nothing is stored.
  std::string Out, DefaultOut;
  std::string Group;
  std::string Baseline;
  unsigned JobCount = 0;
  bool Json = false;

  void declare(Arguments &Args);
  unsigned jobs() const;
};

class Results {
public:
  static llvm::Expected<std::unique_ptr<Results>>
  begin(llvm::StringRef Command, const RunOptions &Options,
        llvm::ArrayRef<std::string> Flags);

  /// What a generator needs to work with the subject at this position.
  ExplorerOptions explorerOptions(unsigned Subject) const;
  /// Notes the features that the subject lacks.
  void noteSupport(unsigned Subject, const Explorer &E);

  llvm::Error absorb(unsigned Subject, Message M);
  /// Shows progress, and now and then saves the run so far.
  llvm::Error tick(uint64_t Coverage);

  /// Compares with the baseline, saves and prints the summary, and gives the
  /// exit status, or \p Problem if the run ended with one.
  llvm::Expected<ExitStatus> end(llvm::Error Problem);

  Summary Run;
  std::vector<Setup> Setups;
  /// For each subject.
  std::vector<std::vector<Cause>> Causes;
  std::vector<std::string> FiredRules;
  /// Null if there is no `--out`.
  std::unique_ptr<Store> Folder;
  Console Screen;
  /// Whether a finding that needs all that an earlier one needs is dropped.
  /// Jobs that overlap in time may each reduce the same cause.
  bool GroupAcrossJobs = false;

private:
  explicit Results(bool Json) : Screen(Json) {}
  bool repeatsEarlierCause(const Finding &F) const;
  void addRefusal(unsigned Subject, const Finding &F);
  llvm::Error addFinding(unsigned Subject, Finding F);
  void measure(unsigned Subject, llvm::StringRef Name, uint64_t Value);
  llvm::Error compareWithBaseline();

  std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
  /// A script that builds and then execs us hands on its own CPU time.
  double CpuBefore = cpuSeconds();
  std::vector<Rule> Rules;
  DistinctCounter Distinct;
  Measurements Measured;
  std::optional<Measurements> Baseline;
  std::vector<std::string> Warnings;
  double LastSave = 0;
};

} // namespace abismith
