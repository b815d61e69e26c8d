// Joins output folders.
#pragma once

#include "harness/store/Store.h"

namespace abismith {

struct MergeCounts {
  uint64_t Runs = 0, Findings = 0;
  /// Distinct cases in all the corpora, and those that were kept.
  uint64_t CasesSeen = 0, CasesKept = 0;
  /// Cases that could not be compared, and what became of them.
  std::vector<std::string> Warnings;

  void fields(auto &&F) {
    F("runs", Runs), F("findings", Findings), F("cases_seen", CasesSeen);
    F("cases_kept", CasesKept), F("warnings", Warnings);
  }
};

/// Adds the runs, measurements, findings and corpora of \p Sources to \p Out.
/// Each cause keeps its best reproducer, and each piece of coverage its
/// smallest case. Doing it again changes nothing, and completes a merge that
/// was killed.
llvm::Expected<MergeCounts> merge(Store &Out,
                                  llvm::ArrayRef<const Store *> Sources);

} // namespace abismith
