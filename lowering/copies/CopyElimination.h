// Removes byte copies that cannot be observed from lowered IR. docs/copies.md
// gives the rules.
#pragma once

#include "lowering/Lowering.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
} // namespace llvm

namespace abismith {

/// Empty metadata on a store, or on the copy made from it, that begins the life
/// of its destination.
inline constexpr llvm::StringLiteral InitMetadata = "abi.init";

/// Empty metadata on a call whose hidden pointer is the address of an object
/// that must not be moved. Such a callee may keep that address.
inline constexpr llvm::StringLiteral PinnedMetadata = "abi.pinned";

/// The pass name of the remarks: a passed one for each copy that is removed,
/// and a missed one, with the reason as its `Reason`, for each that is kept.
inline constexpr const char *RemarkPass = "abi-lower";

/// Removes the copies of \p Functions that \p Rules allows, or the sound rules
/// when it is null, and adds them to \p Stats.
void eliminateCopies(llvm::ArrayRef<llvm::Function *> Functions,
                     const CopyRules *Rules, LoweringStats &Stats);

} // namespace abismith
