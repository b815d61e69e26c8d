// Looks for undefined behaviour in a program, with clang's warnings and
// sanitizers.
#pragma once

#include "oracle/Setup.h"

namespace abismith {

/// How often each thing was wrong: "-Wreturn-type", "heap-use-after-free".
using Complaints = std::map<std::string, unsigned>;

/// Clang's warnings of undefined behaviour and of declarations that say too
/// little, and any declarations on which the two halves differ.
llvm::Expected<Complaints> findWarnings(const Setup &S, const Program &P);

/// Runs \p P on this machine under ASan, UBSan and MSan. If that is the target,
/// it must also end and print as \p Model did.
llvm::Expected<Complaints> runSanitizers(const Setup &S, const Program &P,
                                         const std::optional<Exit> &Model);

} // namespace abismith
