// Clang 22 in process: one parse gives clang's own IR and the value form lifted
// from it, for each optimisation level.
#pragma once

#include "oracle/Program.h"

#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

#include <memory>

namespace abismith {

enum class Lifting {
  None,
  Full,
  /// Only signatures that bare LLVM types describe, with no metadata and with
  /// `signext` and `zeroext` kept: the input of someone else's lowering.
  Bare,
};

struct TranslateOptions {
  /// Empty means the host.
  llvm::Triple Triple;
  std::vector<unsigned> OptLevels = {0};
  Lifting Lift = Lifting::Full;
  /// Defines the macro CALLEE.
  bool Callee = false;
};

/// Definitions and calls that pass or return an aggregate.
struct LiftStats {
  uint64_t Lifted = 0;
  uint64_t NotLifted = 0;
};

/// Verified IR for one optimisation level, before any pass has run. It is
/// position-independent.
struct Translation {
  /// Clang's own IR; null for a program that is IR already.
  std::unique_ptr<llvm::Module> Clang;
  /// Null under Lifting::None.
  std::unique_ptr<llvm::Module> ValueForm;
  LiftStats Stats;
};

/// Runs clang's driver for programs with the language and flags of \p P, so
/// that child processes need not.
void prepareToTranslate(const Program &P, const llvm::Triple &Target,
                        llvm::ArrayRef<unsigned> OptLevels);

/// One translation for each of `Options.OptLevels`. A program that does not
/// compile, or is invalid IR, is an InputError that holds the diagnostics.
/// Values have names unless \p Context discards them. Not thread-safe.
llvm::Expected<std::vector<Translation>>
translate(const Program &P, const TranslateOptions &Options,
          llvm::LLVMContext &Context);

} // namespace abismith
