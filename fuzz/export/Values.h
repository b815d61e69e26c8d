// The types and values of exported cases, in terms that any language can
// follow.
#pragma once

#include "lowering/abi/Type.h"

#include "llvm/Support/JSON.h"

namespace abismith {

/// Its kind, size, alignment and parts.
llvm::json::Value describeType(const AbiType &T);

/// An object's bytes, and a mask of the bits that hold its value.
struct Sample {
  std::vector<uint8_t> Bytes, Mask;
};

/// A valid value of \p T. Where the type allows, the upper half of each byte
/// tells \p Slot and the lower half its offset.
Sample makeSample(const AbiType &T, unsigned Slot);

} // namespace abismith
