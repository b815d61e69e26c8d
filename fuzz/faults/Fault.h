// A planted fault: the built-in lowering with one thing wrong. Each is one file
// that defines an `extern const Fault`, and one line of Faults.def.
#pragma once

#include "lowering/Lowering.h"
#include "lowering/abi/Target.h"

#include "llvm/TargetParser/Triple.h"

namespace abismith {

/// What the real classifier says of a signature, for a fault to damage.
struct Classified : Classification {
  const Target &Real;
  const Signature &Sig;
  const llvm::DataLayout &Layout;

  /// What it says of \p Other, which has the same calling convention.
  Classification classify(const Signature &Other) const;

  /// How \p Argument would be passed if every register were free.
  Passing classifyAlone(ValueType Argument) const;

  /// Classifies anew, with \p Misread applied to each record at any depth.
  void
  reclassify(llvm::function_ref<void(AbiType &Record, TypeContext &)> Misread);

  /// Visits the result and the arguments.
  void forEach(llvm::function_ref<void(ValueType, Passing &)> Visit);
};

/// A fault sets whichever of these it needs. The IR must stay valid.
struct Fault {
  /// The one architecture on which it can do harm, if not on all.
  llvm::Triple::ArchType Only = llvm::Triple::UnknownArch;
  /// Only a written program shows it, so `fault:list` leaves it out.
  bool NeedsProgram = false;
  /// Damages the value form.
  void (*Before)(llvm::Module &) = nullptr;
  void (*Misclassify)(Classified &) = nullptr;
  /// Drops a condition of copy elimination.
  const CopyRules *Rules = nullptr;
  /// Damages the lowered IR.
  void (*After)(llvm::Module &) = nullptr;
};

} // namespace abismith
