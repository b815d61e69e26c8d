// An output folder: findings/, corpus/ and the database of runs. Several
// processes may use one at a time, and any of them may be killed at any moment.
// docs/output-folder.md has the formats.
#pragma once

#include "harness/store/Formats.h"
#include "harness/store/Summary.h"

namespace SQLite {
class Database;
} // namespace SQLite

namespace abismith {

/// Named counts, of which more is worse.
using Measurements = std::map<std::string, uint64_t>;

class Store {
public:
  enum Mode { MustExist, Create };
  /// A folder of a newer format is refused, and left untouched.
  static llvm::Expected<std::unique_ptr<Store>> open(llvm::StringRef Folder,
                                                     Mode How);
  ~Store();

  const std::string &folder() const { return Folder; }

  /// Adds the finding, or replaces the one with its Id. Sets `F.Repro`.
  llvm::Error addFinding(Finding &F);
  /// All that were ever added, the flaky ones last. `Repro` is empty where the
  /// user has deleted the finding's folder.
  llvm::Expected<std::vector<Finding>> findings() const;

  llvm::Error addToCorpus(const CorpusEntry &Entry);
  void removeFromCorpus(const CorpusEntry &Entry);
  llvm::Expected<std::vector<CorpusEntry>> corpus() const;

  /// Adds the run, or replaces what was saved of it before. Its findings are
  /// kept with it as Sightings only.
  llvm::Error saveRun(const Summary &Run);
  /// Oldest first.
  llvm::Expected<std::vector<Summary>> runs() const;
  /// Copies the runs that this folder lacks, or has in an earlier state, with
  /// their measurements.
  llvm::Error addRunsOf(const Store &Other);

  llvm::Error saveMeasurements(const Summary &Run, const Measurements &Values);
  /// The last value of each, from runs that started before the given time.
  llvm::Expected<Measurements> measurements(double Before = HUGE_VAL) const;

private:
  explicit Store(llvm::StringRef Folder);
  /// Turns SQLite's exceptions into errors. Writes are one transaction.
  llvm::Error read(llvm::function_ref<llvm::Error()> Work) const;
  llvm::Error write(llvm::function_ref<llvm::Error()> Work);
  template <typename T>
  llvm::Expected<std::vector<T>> decodeRows(const char *Query) const;

  std::string Folder;
  std::string DatabasePath;
  std::unique_ptr<SQLite::Database> Database;
};

} // namespace abismith
