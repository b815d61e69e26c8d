// Runs C-Vise with a test that is a function of this process.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <string>

namespace abismith {

struct CViseTask {
  std::string Text;
  /// ".c" and ".cpp" get the passes that know those languages.
  llvm::StringRef Extension;
  unsigned Jobs = 1;
  /// Runs in forked children, which stay for many candidates.
  llvm::function_ref<llvm::Expected<bool>(llvm::StringRef)> IsInteresting;
  /// Hears of each interesting candidate that is no longer than all before it,
  /// and of its size as a percentage of the first. White space is not counted.
  llvm::function_ref<void(llvm::StringRef, unsigned)> Improved;
  /// Asked several times a second.
  llvm::function_ref<bool()> ShouldStop;
};

/// The characters of \p Text that are not white space.
size_t visibleSize(llvm::StringRef Text);

/// If C-Vise is missing, the error names its package.
llvm::Error runCVise(const CViseTask &Task);

} // namespace abismith
