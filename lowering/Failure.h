// Errors with formatted messages.
#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

namespace abismith {

template <typename... Ts>
llvm::Error failure(const char *Format, Ts &&...Values) {
  return llvm::createStringError(
      llvm::formatv(Format, std::forward<Ts>(Values)...).str());
}

} // namespace abismith
