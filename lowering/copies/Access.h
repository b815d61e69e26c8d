// What an instruction does to a range of bytes.
#pragma once

#include "llvm/ADT/BitmaskEnum.h"

#include <cstdint>
#include <limits>

namespace llvm {
class Instruction;
} // namespace llvm

namespace abismith {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

/// The bytes [Begin, End) of an object; by default all of them.
struct ByteRange {
  int64_t Begin = std::numeric_limits<int64_t>::min();
  int64_t End = std::numeric_limits<int64_t>::max();

  bool overlaps(ByteRange Other) const {
    return Begin < Other.End && Other.Begin < End;
  }
  bool covers(ByteRange Other) const {
    return Begin <= Other.Begin && Other.End <= End;
  }
};

enum class Effect : uint8_t {
  None = 0,
  /// May read the bytes.
  Read = 1,
  /// May write the bytes.
  Write = 2,
  /// Leaves the address where other code can use it or compare it.
  Escape = 4,
  /// Touches exactly the bytes named, so that such a write replaces them.
  Exact = 8,
  /// Is over before the callee starts, as the copy of a `byval` argument is.
  Early = 16,
  /// Relies on the object being an allocation of its own.
  Anchor = 32,
  ReadWrite = Read | Write,
  Overwrite = Write | Exact,
  Anything = Read | Write | Escape,
  LLVM_MARK_AS_BITMASK_ENUM(Anchor)
};

inline bool hasAny(Effect Set, Effect Wanted) {
  return (Set & Wanted) != Effect::None;
}
inline bool hasAll(Effect Set, Effect Wanted) {
  return (Set & Wanted) == Wanted;
}

struct Access {
  llvm::Instruction *By;
  Effect Effects;
  /// The bytes that may be touched.
  ByteRange Bytes;
  /// The member that the pointer was made to point into.
  ByteRange Member;
};

} // namespace abismith
