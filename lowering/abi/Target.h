// The classifier interface: how each value of a signature travels on a target.
#pragma once

#include "lowering/abi/Type.h"

#include "llvm/IR/Attributes.h"

#include <string>

namespace llvm {
class FunctionType;
class Triple;
} // namespace llvm

namespace abismith {

/// How one result or argument is passed.
struct Passing {
  enum Kind : uint8_t {
    /// As a value of type `Coerced`, which overlays the object at `Offset`.
    Direct,
    /// As Direct, with `signext` or `zeroext`.
    Extend,
    /// Not at all.
    Ignore,
    /// An argument that the call copies to the stack: `byval`.
    ByVal,
    /// By the address of a copy that the caller makes, or for a result, of a
    /// slot that the caller provides: `sret`.
    ByAddress,
    /// By the address of the object itself, which must not be moved.
    InPlace,
    /// An argument as one parameter for each scalar of its LLVM type.
    Expand,
  };

  Kind Is = Ignore;
  /// Of Direct and Extend.
  llvm::Type *Coerced = nullptr;
  uint64_t Offset = 0;
  /// Of a Direct argument: a struct in `Coerced` is one parameter an element.
  bool Flatten = true;
  /// Of Extend.
  bool Signed = false;
  /// Of an indirect kind: the alignment of the memory. Of a Direct argument:
  /// its `alignstack`, if it has one.
  llvm::MaybeAlign Alignment;

  static Passing ignore() { return {}; }
  static Passing expand() { return {.Is = Expand}; }
  static Passing direct(llvm::Type *Coerced, uint64_t Offset = 0) {
    return {.Is = Direct, .Coerced = Coerced, .Offset = Offset};
  }
  static Passing extend(llvm::Type *Coerced, bool Signed) {
    return {.Is = Extend, .Coerced = Coerced, .Signed = Signed};
  }
  static Passing indirect(Kind Is, llvm::Align Alignment) {
    return {.Is = Is, .Alignment = Alignment};
  }

  bool isDirect() const { return Is == Direct || Is == Extend; }
  bool isIndirect() const { return Is >= ByVal && Is <= InPlace; }
  bool operator==(const Passing &) const = default;
};

/// "direct", "extend", "ignore", "byval", "by-address", "in-place" or "expand".
llvm::StringRef getKindName(Passing::Kind Is);

struct Classification {
  Passing Result;
  /// One for each argument of the signature.
  llvm::SmallVector<Passing, 8> Arguments;
};

/// A run of a value's bytes, and where it is when the call instruction starts
/// or, for a result, when it ends.
struct Location {
  uint64_t Offset = 0;
  uint64_t Size = 0;
  /// The full register, such as "rdi", "xmm0", "ymm1", "st0", "x8" or "v2". The
  /// bytes are at its low end. Empty means the stack.
  std::string Register;
  /// Bytes above the stack pointer, before a return address is pushed.
  uint64_t StackOffset = 0;

  bool operator==(const Location &) const = default;
};

struct ValuePlacement {
  /// When set, the one location holds the value's address, not its bytes.
  bool IsAddress = false;
  /// In order of offset. Bytes that are in none do not travel.
  llvm::SmallVector<Location, 2> Locations;
};

struct Placement {
  ValuePlacement Result;
  llvm::SmallVector<ValuePlacement, 8> Arguments;
};

/// The calling conventions of one target. Holds no state, so threads share it.
class Target {
public:
  virtual ~Target() = default;

  /// Classifies \p Sig as clang 22 does. Fails only for a calling convention
  /// whose rules this target does not have, whatever the types.
  virtual llvm::Expected<Classification>
  classify(const Signature &Sig, const llvm::DataLayout &Layout) const = 0;

  /// Where LLVM's back end puts each value of \p Sig, classified as \p Classes.
  /// Fails for a calling convention whose registers are not known.
  virtual llvm::Expected<Placement>
  place(const Signature &Sig, const Classification &Classes,
        const llvm::DataLayout &Layout) const = 0;
};

/// The target for \p Triple, or an error that lists the ones there are.
llvm::Expected<const Target &> findTarget(const llvm::Triple &Triple);

/// One parameter of a lowered signature.
struct Piece {
  llvm::Type *Type = nullptr;
  /// Where in the argument's bytes it starts, unless it is an address.
  uint64_t Offset = 0;
};

/// The LLVM signature that a classification stands for.
struct LoweredSignature {
  llvm::FunctionType *Type = nullptr;
  /// The ABI attributes of a declaration or a call, also on the arguments for
  /// the ellipsis. A definition adds `noalias` to the hidden pointer.
  llvm::AttributeList Attributes;
  /// Every parameter, the hidden pointer and those for the ellipsis included.
  llvm::SmallVector<Piece, 8> Pieces;
  /// Argument I is parameters `[Starts[I], Starts[I + 1])`. `Starts[0]` is 1
  /// when parameter 0 is the hidden pointer.
  llvm::SmallVector<unsigned, 9> Starts;

  llvm::ArrayRef<Piece> getPieces(unsigned Argument) const {
    return llvm::ArrayRef(Pieces).slice(Starts[Argument], Starts[Argument + 1] -
                                                              Starts[Argument]);
  }
};

LoweredSignature lowerSignature(const Signature &Sig,
                                const Classification &Classes,
                                const llvm::DataLayout &Layout);

} // namespace abismith
