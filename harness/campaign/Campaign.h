// The loop of `abismith fuzz`: hands out batches of cases until it is time to
// stop.
#pragma once

#include "harness/campaign/Results.h"

namespace abismith {

struct Plan {
  std::string Generator;
  uint64_t Seed = 0;
  /// The repeatable mode: exactly these cases, with no feedback.
  std::optional<uint64_t> Cases;
  /// Otherwise, how long. Zero is until stopped.
  std::chrono::duration<double> Time{};
  /// Findings that no rule names. Zero is no limit.
  unsigned MaxFindings = 0;
  /// This run takes batch I when I % Shards == Shard.
  unsigned Shard = 0, Shards = 1;
  unsigned JobCount = 1;
  /// Cases are screened instead of run.
  bool ScreenOnly = false;
};

/// \p Explorers has one for each subject.
llvm::Error runCampaign(const Plan &P,
                        llvm::ArrayRef<std::unique_ptr<Explorer>> Explorers,
                        Results &R);

} // namespace abismith
