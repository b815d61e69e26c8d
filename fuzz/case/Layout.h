// What the generator knows of sizes and targets. The layouts of records are
// estimates that feed features; no check in a generated program rests on them.
#pragma once

#include "fuzz/case/Case.h"

namespace abismith::model {

enum class ScalarClass : uint8_t {
  Signed,
  Unsigned,
  Floating,
  Address,
  CXXAddress
};

ScalarClass classOf(Scalar S);
inline bool isInteger(Scalar S) { return classOf(S) <= ScalarClass::Unsigned; }
inline bool isFloating(Scalar S) { return classOf(S) == ScalarClass::Floating; }
inline bool isBitInt(Scalar S) {
  return S == Scalar::BitInt || S == Scalar::UBitInt;
}

/// Whether clang 22 has S on the target.
bool hasScalar(Arch Target, Scalar S);
/// Whether long double is the x87's format rather than IEEE quadruple.
inline bool hasX87(Arch Target) {
  return Target == Arch::X86_64 || Target == Arch::I686;
}
/// The size of any scalar but a _BitInt.
unsigned sizeOf(Scalar S, Arch Target);
/// The number of bits in the value of an integer or an enumeration.
unsigned widthOf(const Type &T, Arch Target);
/// Whether T is an integer or enumeration that is narrower than int.
bool isNarrow(const Type &T);

struct Footprint {
  unsigned Size = 0;
  unsigned Align = 1;
  /// Which of the first 64 bytes hold each class of data.
  uint64_t IntegerBytes = 0;
  uint64_t FloatBytes = 0;
  bool Misaligned = false;
  bool Padded = false;
  /// The largest natural alignment of a scalar within.
  unsigned NaturalAlign = 1;
};

Footprint footprintOf(const Type &T, Arch Target, Dialect Lang);

} // namespace abismith::model
