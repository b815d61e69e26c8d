// The types of a case. A type is a tree of values: two equal trees are one type
// in the emitted source.
#pragma once

#include <cstdint>
#include <vector>

namespace abismith::model {

enum class Scalar : uint8_t {
#define SCALAR(Id, Name, Spelling, Class, Size, Feature) Id,
#include "fuzz/case/Scalars.def"
};

enum class Kind : uint8_t {
  Void,
  Scalar,
  Struct,
  Union,
  Enum,
  ScopedEnum,
  Complex,
  Vector,
  SmallString,
  StdString
};

/// How a special member function is declared.
enum class Form : uint8_t {
  Implicit,
  User,
  Defaulted,
  Deleted,
  /// Defaulted, beside a user-written one whose constraint is false.
  Constrained,
  UserNonConst,
  DefaultedNonConst
};

/// A constructor template that takes `U &` or `U &&`.
enum class Template : uint8_t { None, Lvalue, Forwarding };

/// What only a C++ class can have.
struct ClassParts {
  /// A constructor that takes every value, even if an aggregate would do.
  bool Constructor = false;
  Form CopyConstructor = Form::Implicit;
  Form Destructor = Form::Implicit;
  Form MoveConstructor = Form::Implicit;
  Form DefaultConstructor = Form::Implicit;
  Form CopyAssignment = Form::Implicit;
  Form MoveAssignment = Form::Implicit;
  Template Generic = Template::None;
  bool Polymorphic = false;
  bool SelfPointer = false;
  bool TrivialABI = false;

  bool operator==(const ClassParts &) const = default;
};

struct Member;

struct Type {
  Kind Is = Kind::Void;
  /// A scalar itself, or the element of an enumeration, complex or vector.
  Scalar Element = Scalar::Int;
  /// A vector's lanes or a _BitInt's bits; 1 for a std::string on the heap.
  unsigned Count = 0;

  std::vector<Member> Members;
  bool Packed = false;
  /// The operands of `#pragma pack` and `aligned`, or 0.
  unsigned Pack = 0;
  unsigned Align = 0;
  ClassParts Class;

  bool isVoid() const { return Is == Kind::Void; }
  bool isRecord() const { return Is == Kind::Struct || Is == Kind::Union; }
  bool isString() const {
    return Is == Kind::SmallString || Is == Kind::StdString;
  }
  bool operator==(const Type &) const;
};

enum class Role : uint8_t {
  Field,
  Array,
  BitField,
  UnnamedBitField,
  FlexibleArray,
  Base,
  VirtualBase
};

struct Member {
  Type Ty;
  Role As = Role::Field;
  /// An array's length or a bit-field's width.
  unsigned Count = 0;
  /// In a union, it holds the value. Otherwise the first named member does.
  bool Active = false;
  bool Const = false;
  bool Volatile = false;
  bool Mutable = false;
  bool Atomic = false;
  bool NoUniqueAddress = false;
  bool Initialised = false;
  bool Packed = false;
  unsigned Align = 0;

  bool isBase() const { return As == Role::Base || As == Role::VirtualBase; }
  bool isBitField() const {
    return As == Role::BitField || As == Role::UnnamedBitField;
  }
  /// The number of objects of type Ty that it holds.
  unsigned copies() const {
    if (As == Role::Array)
      return Count;
    return As != Role::UnnamedBitField && As != Role::FlexibleArray;
  }
  bool operator==(const Member &) const = default;
};

inline bool Type::operator==(const Type &) const = default;

inline Type scalarType(Scalar S) { return {.Is = Kind::Scalar, .Element = S}; }
inline Type structOf(std::vector<Member> Members) {
  return {.Is = Kind::Struct, .Members = std::move(Members)};
}

/// Calls Visit on T and then on each type within it.
template <typename TypeT, typename Fn> void eachType(TypeT &T, Fn &&Visit) {
  Visit(T);
  for (auto &M : T.Members)
    eachType(M.Ty, Visit);
}

/// Whether Test holds for T or for a type within it.
template <typename Fn> bool anyType(const Type &T, Fn &&Test) {
  bool Found = false;
  eachType(T, [&](const Type &Part) { Found |= Test(Part); });
  return Found;
}

/// Whether Test holds for a member of T, at any depth.
template <typename Fn> bool anyMember(const Type &T, Fn &&Test) {
  for (const Member &M : T.Members)
    if (Test(M) || anyMember(M.Ty, Test))
      return true;
  return false;
}

} // namespace abismith::model
