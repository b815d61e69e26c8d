// Cases as libFuzzer's inputs, in the format of `abismith fuzz`'s corpus. The
// file that goes with this one also holds the custom mutator and crossover.
#pragma once

#include "fuzz/case/Case.h"

#include "llvm/TargetParser/Triple.h"

namespace abismith {

/// Each fuzz target defines this: the architectures that it tests.
llvm::ArrayRef<llvm::Triple> testedTriples();

/// The one of those that \p C is for.
const llvm::Triple &tripleOf(const Case &C);

/// The case that \p Bytes hold, if it is for a tested architecture. Nothing
/// else is tested, so an input that libFuzzer saves is the case that failed.
std::optional<Case> readCase(llvm::StringRef Bytes);

/// Tells libFuzzer which pairs of features \p C has.
void countFeatures(const Case &C);

} // namespace abismith
