// Values as expressions, and as facts to check.
#pragma once

#include "fuzz/emit/Types.h"

namespace abismith::emit {

/// The leaves of a case are numbered in one series, and each holds a pattern
/// made from its number.
struct Value {
  const model::Type *Ty;
  /// The number of its first leaf.
  unsigned Serial;
};

std::string literal(Types &Table, const Leaf &L, unsigned Serial);

/// What follows `T x =`. FirstMember is as for Types::initialiser.
std::string initialiser(Types &Table, Value V,
                        llvm::StringRef FirstMember = "");

/// An expression of V's type that denotes no object yet.
std::string prvalue(Types &Table, Value V);

/// What holds if the expression Object has the value V. Path names the object.
Facts factsOf(Types &Table, Value V, const llvm::Twine &Object,
              const llvm::Twine &Path, bool WithVirtualBases = true);

/// The fact that a small non-negative integer has a value.
Fact integerFact(std::string Path, std::string Actual, unsigned Wanted);

/// A wider integer whose low bits are the narrow integer V.
std::string dirtyLiteral(Types &Table, Value V);

} // namespace abismith::emit
