// Why a copy has to stay, and the remarks that tell the user.
#pragma once

#include <cstdint>

namespace llvm {
class CallBase;
class Function;
class Instruction;
class MemTransferInst;
class Value;
} // namespace llvm

namespace abismith {

struct Obstacle {
  enum Kind {
    Volatile,
    VariableLength,
    Constant,
    NoLocal,
    Misaligned,
    TailPadding,
    Reinterpreted,
    HiddenEdges,
    AliasScopes,
    Anchored,
    Escapes,
    SeenByCallee,
    SharedDestination,
    UsedTogether,
    StillNeeded,
    AddressTooLate,
    BetterAsScalars,
    TooLarge,
  };

  Kind Is;
  /// The object in question and the instruction to blame, where there are any.
  llvm::Value *Subject = nullptr;
  const llvm::Instruction *At = nullptr;
};

/// Whether anyone listens to remarks about \p F. The functions below do nothing
/// otherwise.
bool wantsRemarks(const llvm::Function &F);

void remarkRemoved(const llvm::MemTransferInst &Copy);
void remarkKept(const llvm::MemTransferInst &Copy, const Obstacle &Why);
/// Reports the copies that the back end makes for `byval` arguments.
void remarkPassedByValue(const llvm::Function &F);

} // namespace abismith
