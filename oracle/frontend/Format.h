// clang-format, in process.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace abismith {

/// C or C++ \p Text in LLVM's style.
std::string formatSource(llvm::StringRef Text);

} // namespace abismith
