// Errors that are the user's to fix. Any other error is the harness's or its
// environment's.
#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

namespace abismith {

/// Bad usage or bad input: exit status 2.
class InputError : public llvm::ErrorInfo<InputError, llvm::StringError> {
public:
  static inline char ID;
  explicit InputError(const llvm::Twine &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()) {}
};

template <typename... Ts>
llvm::Error inputError(const char *Format, Ts &&...Values) {
  return llvm::make_error<InputError>(
      llvm::formatv(Format, std::forward<Ts>(Values)...).str());
}

/// A failure of the harness or its environment: exit status 3.
template <typename... Ts>
llvm::Error harnessError(const char *Format, Ts &&...Values) {
  return llvm::createStringError(
      llvm::formatv(Format, std::forward<Ts>(Values)...).str());
}

} // namespace abismith
