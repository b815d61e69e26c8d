// What each parameter of a lowered function is for.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace abismith {

enum class ParameterRole : uint8_t {
  /// The address that the result is written to.
  SRet,
  /// The address that an unboxed member of a Julia union is written to.
  UnionBuffer,
  /// The address that the GC pointers of a Julia result are written to.
  ReturnRoots,
  PGCStack,
  /// An argument, or one of the pieces that a C ABI cuts it into.
  ByValue,
  /// The address of an argument's bytes.
  ByRef,
  /// A pointer to a Julia object on the heap.
  Boxed,
  /// The address of the GC pointers of the argument before it.
  Roots,
  JLCallFunction,
  JLCallArgs,
  JLCallNArgs,
  JLCallSParams,
};

enum class Convention : uint8_t {
  C,
  /// Julia's specialised signature.
  SpecSig,
  /// Julia's fallback: an array of boxed arguments.
  JLCall,
  /// The same, followed by the method's static parameters.
  JLCallSParams,
};

struct Parameter {
  ParameterRole Is;
  /// The source argument that it carries. In Julia, 0 is the callee.
  std::optional<unsigned> Argument;

  bool operator==(const Parameter &) const = default;
};

struct ArgumentMap {
  Convention Is = Convention::C;
  /// One for each LLVM parameter. An empty argument has none.
  llvm::SmallVector<Parameter, 12> Parameters;

  /// The position of the first parameter with this role and source argument.
  std::optional<unsigned> find(ParameterRole Wanted,
                               std::optional<unsigned> Argument = {}) const;
  /// "(sret, pgcstack, by_ref 1)".
  std::string describe() const;

  bool operator==(const ArgumentMap &) const = default;
};

/// Such as "sret", "by_value" and "jlcall_args".
llvm::StringRef getName(ParameterRole Is);
/// "c", "specsig", "jlcall" or "jlcall_sparams".
llvm::StringRef getName(Convention Is);

} // namespace abismith
