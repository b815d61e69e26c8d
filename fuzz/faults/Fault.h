// Planted faults: the built-in lowering with one thing wrong. They measure the
// oracle and the generators.
#pragma once

#include "lowering/abi/Target.h"
#include "oracle/sides/Side.h"

namespace abismith {

/// A fault sets whichever of these it needs.
struct Fault {
  /// Damages the value form.
  void (*Before)(llvm::Module &) = nullptr;
  /// Damages what the real classifier says of a signature.
  void (*Misclassify)(const Signature &, const llvm::DataLayout &,
                      Classification &) = nullptr;
  /// Drops a condition of copy elimination.
  const CopyRules *Rules = nullptr;
  /// Damages the lowered IR.
  void (*After)(llvm::Module &) = nullptr;
};

#define FAULT(Name, Object) extern const Fault Object;
#include "fuzz/faults/Faults.def"

std::vector<llvm::StringRef> faultNames();

/// The subject `fault:NAME`.
llvm::Expected<SideRef> makeFaultSide(llvm::StringRef Name,
                                      const llvm::Triple &Triple);

} // namespace abismith
