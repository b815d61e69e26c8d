// System V x86-64 psABI, section 3.2.3, "Classification".
#pragma once

#include "lowering/abi/Type.h"

namespace abismith::x86 {

enum class Class : uint8_t {
  None,
  Integer,
  SSE,
  SSEUp,
  X87,
  X87Up,
  ComplexX87,
  Memory
};

/// The classes of a value's first two eightbytes. Any further ones are SSEUP,
/// or else the whole value is MEMORY.
struct Eightbytes {
  Class Low = Class::None;
  Class High = Class::None;

  unsigned count(Class C) const { return (Low == C) + (High == C); }
  bool operator==(const Eightbytes &) const = default;
};

/// Classifies \p T, given vector registers of \p VectorBytes. \p IsNamed is
/// false for an argument that goes to an ellipsis.
Eightbytes classifyEightbytes(const AbiType &T, unsigned VectorBytes,
                              bool IsNamed = true);

/// Whether \p Vector has 128-bit elements, which GCC keeps out of wide
/// registers.
bool hasInt128Elements(const AbiType &Vector);

} // namespace abismith::x86
