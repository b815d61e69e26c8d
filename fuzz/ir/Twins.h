// A case as LLVM IR in value form, and as C with the same meaning.
#pragma once

#include "fuzz/ir/Flow.h"
#include "lowering/llvmcall/Snippet.h"

namespace abismith::ir {

/// Both call `void observe(i64)` with the same numbers in the same order. They
/// take conditions from `truth`, an array of the bytes 0 and 1.
struct Twins {
  /// Of type `void()`.
  Snippet IR;
  /// Defines `static void NAME(void)`. Its other names start with NAME.
  std::string C;
};

Twins emitTwins(const Flow &Case, llvm::StringRef Name);

/// What the C twins need before them.
extern const char *const TwinPrelude;

} // namespace abismith::ir
