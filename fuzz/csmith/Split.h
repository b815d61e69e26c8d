// Turns what Csmith prints into a self-contained program with two halves.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <string>

namespace abismith {

struct SplitProgram {
  /// All but `main`. It defines `void run(void)`, which leaves its outcome in
  /// the variable `checksum`.
  std::string Body;
  /// Csmith's functions, and those of them that return a struct or a union.
  unsigned Functions = 0;
  unsigned AggregateReturns = 0;
};

/// \p Output is from `csmith --concise --no-safe-math`. Each function goes in
/// the other half than its first caller, and is never inlined. The halves share
/// the globals. The checksum takes in arguments and results as well as the
/// final values of the globals.
llvm::Expected<SplitProgram> splitCsmithOutput(llvm::StringRef Output);

/// One body that runs all of \p Bodies, whose names get their numbers as a
/// prefix. Its checksum depends on each of theirs.
std::string combineBodies(const std::map<uint64_t, llvm::StringRef> &Bodies);

} // namespace abismith
