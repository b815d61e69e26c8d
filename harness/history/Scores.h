// Reads what the benchmarks and `abismith copies` wrote.
#pragma once

#include "harness/store/Summary.h"

namespace abismith {

/// From the output of `abismith copies --json`: the bytes that each side copied
/// in each file, at the highest optimisation level.
llvm::Expected<std::vector<Score>> readCopies(llvm::StringRef Path);

/// From the JSON of abismith-bench's GeneratedCode benchmarks: each side's time
/// over clang's, taken in turns so that the machine's speed cancels out. The
/// repetitions of all the files are pooled, since one process may be lucky in
/// its layout.
llvm::Expected<std::vector<Score>>
readTimings(llvm::ArrayRef<std::string> Paths);

} // namespace abismith
