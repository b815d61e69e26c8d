// The entry point of the calling-convention lowering. docs/value-form.md
// specifies its input.
#pragma once

#include "llvm/Support/Error.h"

#include <cstdint>

namespace llvm {
class Module;
} // namespace llvm

namespace abismith {

class CopyRules;
class Target;

struct LoweringOptions {
  /// When false, a fresh slot is used wherever the type allows one.
  bool ElideCopies = true;
  /// Replaces the classifier that the module's triple selects.
  const Target *Classifier = nullptr;
  /// Replaces the conditions under which a copy may be removed.
  const CopyRules *Rules = nullptr;
};

struct LoweringStats {
  /// Copies that lowering with `ElideCopies` off would have left.
  uint64_t CopiesRemoved = 0;
  uint64_t BytesRemoved = 0;
};

/// Rewrites every function and call of \p M that is still in value form to the
/// C and C++ ABI of the module's target. Lowering twice changes nothing.
///
/// \p M must pass LLVM's verifier. With no triple it gets the host's, and with
/// no data layout its triple's. After an error, which names the function at
/// fault, it is only fit to be destroyed.
llvm::Expected<LoweringStats> lowerModule(llvm::Module &M,
                                          const LoweringOptions &Options = {});

} // namespace abismith
