// Derived signatures against those that Julia compiles.
#pragma once

#include "fuzz/explore/Explorer.h"
#include "fuzz/julia/Method.h"

namespace abismith {

/// Counts the methods that were compared, and sends a reduced finding for the
/// first that differs.
llvm::Error checkMethods(const Setup &S, llvm::ArrayRef<JuliaMethod> Methods,
                         Messenger Send);

/// The one feature of such a finding.
inline constexpr llvm::StringLiteral DerivedSignature = "derived-signature";

} // namespace abismith
