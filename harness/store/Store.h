// An output folder: findings/, corpus/ and the database of runs. Several
// processes may use one at a time, and any of them may be killed at any moment.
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

  /// Sets `F.Repro`. The folder holds the latest form of a finding, and the
  /// database the latest for each subject.
  llvm::Error addFinding(Finding &F);

  llvm::Error addToCorpus(const CorpusEntry &Entry);
  llvm::Expected<std::vector<CorpusEntry>> corpus() const;

  /// Adds the run, or replaces what was saved of it before. Of its findings,
  /// only the identities are kept with it.
  llvm::Error saveRun(const Summary &Run);

  llvm::Error saveMeasurements(const Summary &Run, const Measurements &Values);
  /// The last value of each.
  llvm::Expected<Measurements> measurements() const;

private:
  explicit Store(llvm::StringRef Folder);
  /// Turns SQLite's exceptions into errors. Writes are one transaction.
  llvm::Error read(llvm::function_ref<llvm::Error()> Work) const;
  llvm::Error write(llvm::function_ref<llvm::Error()> Work);

  std::string Folder;
  std::string DatabasePath;
  std::unique_ptr<SQLite::Database> Database;
};

} // namespace abismith
