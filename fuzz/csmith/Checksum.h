// The `main` of a Csmith program, and how such a program is judged. A body is a
// SplitProgram's, or what a reduction has made of one.
#pragma once

#include "oracle/judge/Judge.h"

namespace abismith {

/// \p Body with a `main` that prints the checksum.
Program printingChecksum(llvm::StringRef Body);

/// \p Body with a `main` that returns 0 only if the checksum is the one that
/// printingChecksum(Body) printed as \p Output.
Program expectingChecksum(llvm::StringRef Body, llvm::StringRef Output);

/// The body of \p Text, if expectingChecksum wrote it.
std::optional<llvm::StringRef> bodyBeforeChecksum(llvm::StringRef Text);

/// For the programs of printingChecksum. Nearly all that end at all do so
/// within a millisecond.
inline constexpr JudgeOptions ByChecksum{.Deterministic = true,
                                         .AllowJit = true,
                                         .ReferenceSeconds = 0.05,
                                         .SubjectSeconds = 0.5};

} // namespace abismith
