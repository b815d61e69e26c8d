#include "fuzz/case/Schema.h"

using namespace llvm;

namespace abismith::model {

#define NAMES(Enum, ...)                                                       \
  template <> ArrayRef<StringLiteral> namesOf<Enum>() {                        \
    static constexpr StringLiteral Names[] = {__VA_ARGS__};                    \
    return Names;                                                              \
  }
NAMES(Arch, "x86_64", "aarch64", "riscv64", "i686")
NAMES(Dialect, "c", "c++17", "c++20")
NAMES(Kind, "void", "scalar", "struct", "union", "enum", "scoped-enum",
      "complex", "vector", "small-string", "std-string")
NAMES(Form, "implicit", "user", "defaulted", "deleted", "constrained",
      "user-non-const", "defaulted-non-const")
NAMES(Template, "none", "lvalue", "forwarding")
NAMES(Role, "field", "array", "bit-field", "unnamed-bit-field",
      "flexible-array", "base", "virtual-base")
NAMES(Purity, "none", "pure", "const")
#undef NAMES

template <> ArrayRef<StringLiteral> namesOf<Scalar>() {
  static constexpr StringLiteral Names[] = {
#define SCALAR(Id, Name, ...) Name,
#include "fuzz/case/Scalars.def"
  };
  return Names;
}

template <> ArrayRef<StringLiteral> namesOf<Call>() {
  static constexpr StringLiteral Names[] = {
#define CALL(Id, Name, ...) Name,
#include "fuzz/case/Features.def"
  };
  return Names;
}

template <> ArrayRef<StringLiteral> namesOf<Source>() {
  static constexpr StringLiteral Names[] = {
#define SOURCE(Id, Name, ...) Name,
#include "fuzz/case/Features.def"
  };
  return Names;
}

template <> ArrayRef<StringLiteral> namesOf<Body>() {
  static constexpr StringLiteral Names[] = {
#define BODY(Id, Name, ...) Name,
#include "fuzz/case/Features.def"
  };
  return Names;
}

template <> ArrayRef<StringLiteral> namesOf<Relay>() {
  static constexpr StringLiteral Names[] = {
      "none",
#define RELAY(Id, Name, ...) Name,
#include "fuzz/case/Features.def"
  };
  return Names;
}

template <> ArrayRef<StringLiteral> namesOf<Exit>() {
  static constexpr StringLiteral Names[] = {
      "none",
#define EXIT(Id, Name, ...) Name,
#include "fuzz/case/Features.def"
  };
  return Names;
}

template <> ArrayRef<StringLiteral> namesOf<Destination>() {
  static constexpr StringLiteral Names[] = {
#define DESTINATION(Id, Name, ...) Name,
#include "fuzz/case/Features.def"
  };
  return Names;
}

template <> ArrayRef<StringLiteral> namesOf<Alias>() {
  static constexpr StringLiteral Names[] = {
      "none",
#define ALIAS(Id, Name, ...) Name,
#include "fuzz/case/Features.def"
  };
  return Names;
}

} // namespace abismith::model
