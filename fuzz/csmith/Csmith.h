// Runs Csmith, tuned for small programs that are mostly calls with aggregates.
#pragma once

#include "fuzz/generate/Random.h"
#include "oracle/support/Files.h"

#include "llvm/TargetParser/Triple.h"

#include <optional>

namespace abismith {

class Csmith {
public:
  /// If Csmith is missing, the error names its package.
  static llvm::Expected<Csmith> create(const llvm::Triple &Target);

  /// What Csmith prints for a seed and options that \p R chooses. Nothing if it
  /// crashes or hangs, as it does for a few seeds.
  llvm::Expected<std::optional<std::string>> generate(Random &R) const;

private:
  Csmith(ScratchFolder Home, bool ExactFloats)
      : Home(std::move(Home)), ExactFloats(ExactFloats) {}

  /// Csmith's working folder, with its configuration.
  ScratchFolder Home;
  bool ExactFloats;
};

} // namespace abismith
