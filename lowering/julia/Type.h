// Julia's types, reduced to what a signature can depend on.
#pragma once

#include "lowering/julia/Release.h"

#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace abismith::julia {

struct Type;

struct Field {
  const Type *Of = nullptr;
  uint64_t Offset = 0;
  /// Stored as a GC pointer.
  bool IsPointer = false;
};

/// What Julia's reflection says of a type.
struct Description {
  enum Kind : uint8_t {
    Primitive,
    Struct,
    Tuple,
    VecElement,
    Union,
    /// `Type{T}`, where only one object equals T.
    TypeOf,
    /// `Union{}`.
    Bottom,
    /// An abstract type, or one whose layout the runtime keeps to itself.
    Opaque,
    /// Stands for the enclosing type with the same Text.
    Recursive,
    /// Any number of further arguments.
    Vararg,
  };
  enum Class : uint8_t { Unsigned, Signed, Bool, Float, Pointer, LLVMPointer };

  Kind Is = Opaque;
  /// As Julia prints it.
  std::string Text;
  /// Of a Primitive.
  Class Holds = Unsigned;
  uint64_t Size = 0;
  uint64_t Alignment = 1;
  bool Mutable = false;
  /// Whether a constructor may leave a field unset.
  bool MayBeIncomplete = false;
  /// `Base.allocatedinline`, if known. Fields alone do not show a type that
  /// names itself only in a parameter that no field uses.
  std::optional<bool> AllocatedInline;
  std::vector<Field> Fields;
  /// Of a Union, in Julia's order, which the selector follows.
  std::vector<const Type *> Members;
};

/// A description, and what Julia's code generator concludes from it.
struct Type : Description {
  /// The kind of LLVM value that holds it.
  enum class Shape : uint8_t { Boxed, Ghost, Scalar, Vector, Aggregate };

  Shape Form = Shape::Boxed;
  /// What its bytes hold, through all inline fields.
  bool HasPointers = false;
  bool HasData = false;
  /// Of a Union: the size of the buffer for the members that need no box, and
  /// whether they are all its members.
  uint64_t BufferSize = 0;
  bool NeverBoxed = false;

  bool isBoxed() const { return Form == Shape::Boxed; }
  bool isGhost() const { return Form == Shape::Ghost; }
  /// Whether a value has bytes of its own that need no box.
  bool isUnboxed() const { return !isBoxed() && !isGhost(); }
  bool isSplit() const { return HasPointers && HasData; }
};

/// Owns the types of one release.
class TypeContext {
public:
  explicit TypeContext(const Release &Of) : Of(Of) {}
  TypeContext(const TypeContext &) = delete;

  const Release &release() const { return Of; }

  /// The parts of \p D must come from this context. Fails on an impossible
  /// layout.
  llvm::Expected<const Type *> add(Description D);

private:
  const Release &Of;
  std::deque<Type> Types;
};

/// The selector of \p Member in a result of type \p Union, counting from 1, or
/// 0 if that member is always boxed. Bit 0x80 is set on top of it when the
/// value is in the returned box.
unsigned getSelector(const Type &Union, const Type &Member);

} // namespace abismith::julia
