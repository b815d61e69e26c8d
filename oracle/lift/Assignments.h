// Recovers the assignment that clang spells as a temporary and a copy.
#pragma once

#include "oracle/lift/Arrangement.h"

namespace llvm {
class CallBase;
} // namespace llvm

namespace abismith {

struct CallSite {
  llvm::CallBase *Call = nullptr;
  const Arrangement *Plan = nullptr;
};

/// Where one of \p Lifted, the lifted calls of one function, initialises a
/// temporary that is only copied, stores its result in the copy's place.
void foldAssignments(llvm::ArrayRef<CallSite> Lifted);

} // namespace abismith
