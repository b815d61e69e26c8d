// What a signature occupies, however its IR is spelled.
#pragma once

#include "oracle/frontend/Signatures.h"

#include <compare>

namespace abismith {

/// Two spellings of one signature always have equal footprints. The reverse
/// does not hold: order and alignment on the stack are left to execution.
struct Footprint {
  struct Usage {
    /// The extension promised for each general register.
    std::vector<llvm::Attribute::AttrKind> Integers;
    unsigned Floats = 0;
    uint64_t StackBytes = 0;

    auto operator<=>(const Usage &) const = default;
  };

  llvm::CallingConv::ID Convention = llvm::CallingConv::C;
  bool HasHiddenPointer = false;
  Usage Result, Parameters;

  Footprint(const IRSignature &Sig, const llvm::Module &M);
  auto operator<=>(const Footprint &) const = default;
};

/// The first thing that differs, if any does.
std::optional<llvm::StringRef> findDifference(const Footprint &Expected,
                                              const Footprint &Actual);

} // namespace abismith
