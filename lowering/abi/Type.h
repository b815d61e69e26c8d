// C and C++ types, reduced to what a calling convention can depend on.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/CallingConv.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/Error.h"

#include <deque>
#include <vector>

namespace llvm {
class DataLayout;
class Type;
} // namespace llvm

namespace abismith {

/// Types nested more deeply than this are refused.
inline constexpr unsigned MaxTypeDepth = 256;

/// Types of more bytes than this are refused.
inline constexpr uint64_t MaxTypeSize = uint64_t(1) << 48;

struct AbiType;

/// A part of a record.
struct Member {
  enum Kind : uint8_t {
    Field,
    /// A field declared `[[no_unique_address]]`.
    OverlappingField,
    BitField,
    UnnamedBitField,
    Base,
    VirtualBase,
  };

  Kind Is = Field;
  /// For a bit-field, the declared type.
  const AbiType *Type = nullptr;
  uint64_t BitOffset = 0;
  /// The declared width of a bit-field; otherwise 0.
  uint64_t BitWidth = 0;

  bool isBase() const { return Is == Base || Is == VirtualBase; }
  bool isBitField() const { return Is == BitField || Is == UnnamedBitField; }
  /// Whether this member alone would leave its record empty.
  bool isEmpty() const;
  bool operator==(const Member &) const = default;
};

/// A canonical type: no typedefs or qualifiers, an enumeration is its
/// underlying integer, and a reference is a pointer. Fill one in and give it to
/// TypeContext::get. Leave the fields that its kind does not use alone.
struct AbiType {
  enum Kind : uint8_t {
    Void,
    Bool,
    Integer,
    BitInt,
    Half,
    BFloat,
    Float,
    Double,
    X87,
    Quad,
    Pointer,
    NullPointer,
    DataMemberPointer,
    MethodPointer,
    Vector,
    Complex,
    Array,
    Atomic,
    Record,
    /// An LLVM value that C has no type for, such as a token. It is passed as
    /// it stands and counts against no register.
    Opaque,
  };

  /// Properties of a record.
  enum Flag : uint8_t {
    Union = 1 << 0,
    /// Declared in C++, where even an empty class has a size.
    CXX = 1 << 1,
    /// Ends in a flexible array, itself or through its last member.
    Flexible = 1 << 2,
    /// A union that is passed as its first member is.
    Transparent = 1 << 3,
    /// Must not be moved: "non-trivial for the purposes of calls" in the
    /// Itanium C++ ABI. The members of such a record may be left out.
    Pinned = 1 << 4,
    /// The caller runs a destructor on an argument after the call.
    CallerDestroys = 1 << 5,
  };

  Kind Is = Void;
  /// `sizeof`, in bytes, and `alignof`.
  uint64_t Size = 0;
  llvm::Align Alignment;

  /// Of an Integer or a BitInt.
  bool Signed = false;
  /// The width of a BitInt, or the length of a Vector or an Array. A flexible
  /// array has length 0.
  uint64_t Count = 0;
  /// Of a Vector, a Complex, an Array or an Atomic.
  const AbiType *Element = nullptr;

  /// Of a Record: a set of Flag.
  unsigned Flags = 0;
  /// Of a Record: its alignment before any attribute on the record itself
  /// (AAPCS64's "natural alignment"). Unset means `Alignment`.
  llvm::MaybeAlign NaturalAlignment;
  /// Of a Record: direct bases, then fields, each in order of declaration.
  std::vector<Member> Members;

  /// Of an Integer: `wchar_t` or `char32_t`, which C++ promotes although they
  /// are as wide as `int`.
  bool Character = false;

  /// Set by TypeContext: the levels of nesting, and whether this is a record of
  /// nothing but empty bases, unnamed bit-fields and fields that take no room.
  unsigned Depth = 0;
  bool IsEmpty = false;

  bool has(Flag F) const { return Flags & F; }
  bool isFloatingPoint() const { return Is >= Half && Is <= Quad; }
  bool operator==(const AbiType &) const = default;
};

/// Owns types, one object for each distinct type, so that equal pointers mean
/// equal types. Types share their parts: walk them with a memo, never as trees.
class TypeContext {
public:
  TypeContext() = default;
  TypeContext(const TypeContext &) = delete;
  TypeContext &operator=(const TypeContext &) = delete;

  /// The one type equal to \p Description, whose parts must come from this
  /// context. Fails on an impossible layout, and past either limit.
  llvm::Expected<const AbiType *> get(AbiType Description);

  /// The C type that a bare \p IR stands for: the one with that layout. `i1` is
  /// `bool`, other integers are signed, and odd widths are `_BitInt`. An array
  /// is a struct that holds it.
  llvm::Expected<const AbiType *> get(llvm::Type *IR,
                                      const llvm::DataLayout &Layout);

private:
  llvm::Expected<const AbiType *>
  getBare(llvm::Type *IR, const llvm::DataLayout &Layout, unsigned Depth);

  std::deque<AbiType> Types;
  llvm::DenseMap<unsigned, llvm::SmallVector<const AbiType *, 1>> ByHash;
  llvm::DenseMap<llvm::Type *, const AbiType *> Bare;
};

/// A result or an argument. Coerced types depend on both halves.
struct ValueType {
  /// Never an Array: C passes none.
  const AbiType *Abi = nullptr;
  /// What clang converts the type to, as a value: `i1` for `bool`, `i37` for
  /// `_BitInt(37)`, `{ float, float }` for `_Complex float`, `%struct.S`.
  llvm::Type *IR = nullptr;

  bool operator==(const ValueType &) const = default;
};

/// Everything that the classification of a function or a call depends on.
struct Signature {
  ValueType Result;
  /// `this` and the VTT are ordinary pointers here. A call also lists the
  /// arguments that it passes for the ellipsis.
  llvm::SmallVector<ValueType, 8> Arguments;
  /// How many of the arguments come before the ellipsis. All of them, if there
  /// is none or the callee has no prototype.
  unsigned NumFixed = 0;
  /// Whether the LLVM function type ends in `...`.
  bool IsVariadic = false;
  llvm::CallingConv::ID Convention = llvm::CallingConv::C;
  /// The width of the vector registers that the translation unit passes values
  /// in. On x86-64 it is 32 with AVX and 64 with AVX-512.
  unsigned VectorBytes = 16;

  bool operator==(const Signature &) const = default;
};

} // namespace abismith
