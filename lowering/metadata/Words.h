// The vocabulary of signature metadata, shared by its reader and its writer.
#pragma once

#include "lowering/abi/Type.h"

#include "llvm/ADT/StringRef.h"

namespace abismith {

struct TypeWord {
  llvm::StringLiteral Word;
  AbiType::Kind Is;
  /// The size and alignment that the word means when it stands alone.
  uint64_t Size = 0;
  bool Signed = false;
  bool Character = false;

  /// Whether the word is a whole type without operands.
  bool standsAlone() const { return Size != 0 || Is == AbiType::Void; }
};

inline constexpr TypeWord TypeWords[] = {
    {"void", AbiType::Void},
    {"bool", AbiType::Bool, 1},
    {"i8", AbiType::Integer, 1, true},
    {"i16", AbiType::Integer, 2, true},
    {"i32", AbiType::Integer, 4, true},
    {"i64", AbiType::Integer, 8, true},
    {"i128", AbiType::Integer, 16, true},
    {"u8", AbiType::Integer, 1},
    {"u16", AbiType::Integer, 2},
    {"u32", AbiType::Integer, 4},
    {"u64", AbiType::Integer, 8},
    {"u128", AbiType::Integer, 16},
    {"wchar", AbiType::Integer, 4, true, true},
    {"uwchar", AbiType::Integer, 4, false, true},
    {"half", AbiType::Half, 2},
    {"bfloat", AbiType::BFloat, 2},
    {"float", AbiType::Float, 4},
    {"double", AbiType::Double, 8},
    {"x86_fp80", AbiType::X87, 16},
    {"fp128", AbiType::Quad, 16},
    {"ptr", AbiType::Pointer, 8},
    {"nullptr", AbiType::NullPointer, 8},
    {"data-member-pointer", AbiType::DataMemberPointer, 8},
    {"method-pointer", AbiType::MethodPointer},
    {"bitint", AbiType::BitInt, 0, true},
    {"ubitint", AbiType::BitInt},
    {"vector", AbiType::Vector},
    {"complex", AbiType::Complex},
    {"array", AbiType::Array},
    {"atomic", AbiType::Atomic},
    {"record", AbiType::Record},
    {"opaque", AbiType::Opaque},
};

/// Indexed by the bit of an AbiType::Flag.
inline constexpr llvm::StringLiteral FlagWords[] = {
    "union", "c++", "flexible", "transparent", "pinned", "caller-destroys"};

/// Precedes a record's natural alignment.
inline constexpr llvm::StringLiteral NaturalPrefix = "natural=";

/// Indexed by Member::Kind.
inline constexpr llvm::StringLiteral MemberWords[] = {
    "field", "overlapping", "bits", "unnamed-bits", "base", "virtual-base"};

inline bool hasCount(AbiType::Kind Is) {
  return Is == AbiType::BitInt || Is == AbiType::Vector || Is == AbiType::Array;
}

inline bool hasElement(AbiType::Kind Is) {
  return Is >= AbiType::Vector && Is <= AbiType::Atomic;
}

} // namespace abismith
