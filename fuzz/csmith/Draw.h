// One case of a Csmith campaign.
#pragma once

#include "fuzz/csmith/Csmith.h"
#include "fuzz/csmith/Split.h"

namespace abismith {

/// A repeatable series of programs, of which the first that is of use counts.
class Draw {
public:
  Draw(uint64_t Seed, uint64_t Index) : Index(Index), Choices(Seed, Index) {}

  /// Moves to the next program in which a quarter of the functions, or more,
  /// return an aggregate.
  llvm::Error next(const Csmith &Tool);

  uint64_t Index;
  /// The current program, as Csmith printed it and in two halves.
  std::string Printed;
  SplitProgram Current;

private:
  Random Choices;
  unsigned Attempts = 0;
};

} // namespace abismith
