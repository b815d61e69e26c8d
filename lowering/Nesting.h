// A guard for LLVM's JSON and IR parsers, which recurse without a limit.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace abismith {

enum class Syntax { JSON, IR };

/// The offset of the first bracket in \p Text that is nested more than \p Limit
/// deep. Strings and comments are skipped.
std::optional<size_t> findExcessNesting(llvm::StringRef Text, Syntax Of,
                                        unsigned Limit);

} // namespace abismith
