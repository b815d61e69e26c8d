// The types, fields and constants of a case, in IR and in C.
#pragma once

#include "fuzz/ir/Flow.h"

namespace abismith::ir {

/// As IR writes it.
std::string spellShape(const Shape &Type);
/// A C declarator of \p Name. Members are `m0`, `m1` and so on.
std::string declareInC(const Shape &Type, const std::string &Name);

/// A scalar within a type, and the ways to it.
struct Leaf {
  Scalar Type;
  /// ", 1, 0", ", i32 1, i32 0" and ".m1[0]".
  std::string Indices, Offsets, Path;
};
std::vector<Leaf> listLeaves(const Shape &Type);

struct Constant {
  std::string IR, C;
};
/// Its scalars count up from \p Serial, which moves past them.
Constant makeConstant(const Shape &Type, unsigned &Serial);

/// Formats that define the name {0}.
struct Conversion {
  const char *IR, *C;
};
/// From a field to the i64 of its bits. The field is `%{0}.field` in IR, and
/// {1} in C.
Conversion widening(Scalar From);
/// From an i64 to a field, exactly. The i64 is `%{0}.wide`, or {1}.
Conversion narrowing(Scalar To);

} // namespace abismith::ir
