// One signature under test, with its types, its callee and its call site.
#pragma once

#include "oracle/Program.h"

#include "llvm/Support/JSON.h"

#include <cstdint>
#include <string>

namespace abismith {

enum class Arch : uint8_t { X86_64, AArch64, RISCV64, I686 };
enum class Dialect : uint8_t { C, CXX17, CXX20 };

struct Case {
  /// The target whose sizes and types the case was made for.
  Arch Target = Arch::X86_64;
  Dialect Lang = Dialect::C;

  bool operator==(const Case &) const = default;
};

inline Dialect dialectOf(const Case &C) { return C.Lang; }
inline Language languageOf(const Case &C) {
  return C.Lang == Dialect::C ? Language::C : Language::CXX;
}

/// Hashes are the same on every machine and in every run.
uint64_t caseHash(const Case &C);
/// Equal for cases whose functions have the same type.
uint64_t signatureHash(const Case &C);

/// The number of scalar fields that the arguments and the result carry.
unsigned leafCount(const Case &C);
bool returnsAggregate(const Case &C);

llvm::json::Value toJSON(const Case &C);
/// Refuses, with an InputError, what is malformed or not a valid case.
llvm::Expected<Case> caseFromJSON(const llvm::json::Value &Value);

} // namespace abismith
