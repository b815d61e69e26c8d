#include "fuzz/emit/Types.h"

#include "fuzz/case/Layout.h"
#include "fuzz/case/Schema.h"
#include "fuzz/case/Traits.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith::emit {
using namespace model;
using model::Type;

StringRef spellingOf(Scalar S) {
  static constexpr StringLiteral Spellings[] = {
#define SCALAR(Id, Name, Spelling, ...) Spelling,
#include "fuzz/case/Scalars.def"
  };
  return Spellings[unsigned(S)];
}

std::string fieldName(const Type &Record, const Member &M) {
  return "f" + utostr(&M - Record.Members.data());
}

void Types::startCase(const Case &C, StringRef NewPrefix) {
  Current = &C;
  Prefix = NewPrefix;
  CaseNames.clear();
}

std::string Types::use(Fixture Which) {
  static constexpr struct {
    const char *Name, *Definition;
  } Table[] = {
      {"Target", R"(struct Target { int first, second; void method(); };
using FieldPointer = int Target::*;
using MethodPointer = void (Target::*)();
#ifdef CALLEE
void Target::method() {}
#endif)"},
      {"SmallString", R"(struct SmallString {
  char *text = buffer, buffer[8];
  SmallString(const char *from = "") { __builtin_strcpy(text, from); }
  SmallString(const SmallString &o) : SmallString(o.text) {}
  void operator=(const SmallString &o) { __builtin_memmove(text, o.text, 8); }
  ~SmallString() { *text = 0; }
  const char *c_str() const { return text; }
};)"},
      {"Bomb", "struct Bomb { ~Bomb() noexcept(false) { throw 1; } };"},
      {"Guard", R"(struct Guard { char guard[16] = "must not change"; };)"},
      {"Place", R"(struct Place { void *address; };
inline void *operator new(decltype(sizeof 0), Place *at) { return at->address; })"},
      {"Delegate", "struct Delegate {};"}};
  if (Fixtures.insert(Which).second)
    Out.line(Table[unsigned(Which)].Definition);
  return Table[unsigned(Which)].Name;
}

std::string Types::define(const Type &T, bool Shared) {
  auto Fresh = [&](char Letter) {
    return (Shared ? "" : Prefix) + Letter + utostr(++Defined);
  };
  if (T.isRecord()) {
    for (const Member &M : T.Members)
      name(M.Ty);
    std::string Name = Fresh('T');
    Out.append(defineRecord(*this, T, Name));
    return Name;
  }
  StringRef Element = spellingOf(T.Element);
  std::string Name = Fresh(T.Is == Kind::Vector    ? 'V'
                           : T.Is == Kind::Complex ? 'Z'
                                                   : 'E');
  if (T.Is == Kind::Vector)
    Out.line("typedef " + Element + " " + Name +
             " __attribute__((vector_size(" +
             Twine(T.Count * sizeOf(T.Element, Current->Target)) + ")));");
  else if (T.Is == Kind::Complex)
    Out.line("typedef _Complex " + Element + " " + Name + ";");
  else if (isCXX())
    Out.line((T.Is == Kind::Enum ? "enum " : "enum class ") + Name + " : " +
             Element + " {};");
  else
    Out.line("typedef enum { " + Name + "_min = -0x7fffffff } " + Name + ";");
  return Name;
}

std::string Types::name(const Type &T) {
  switch (T.Is) {
  case Kind::Void:
    return "void";
  case Kind::StdString:
    return "std::string";
  case Kind::SmallString:
    return use(Fixture::SmallString);
  case Kind::Scalar:
    if (T.Element >= Scalar::FieldPointer)
      use(Fixture::Target);
    if (isBitInt(T.Element))
      return (spellingOf(T.Element) + "(" + Twine(T.Count) + ")").str();
    if (T.Element == Scalar::Bool && !isCXX())
      return "_Bool";
    return spellingOf(T.Element).str();
  default:
    break;
  }
  bool Shared = OnlyDeclares || !isCXX() || traitsOf(T, Current->Lang).Plain;
  auto &Names = Shared ? SharedNames : CaseNames;
  // The top bit is dropped because DenseMap reserves two keys.
  uint64_t Key = typeHash(T) >> 1;
  if (auto Known = Names.find(Key); Known != Names.end())
    return Known->second;
  std::string Name = define(T, Shared);
  return Names[Key] = Name;
}

/// Scope qualifies the members of a base, whose names a derived class hides.
void Types::collect(const Type &T, const Leaf &At, StringRef Scope,
                    bool WithSelfPointers, std::vector<Leaf> &Found) {
  auto Within = [&](const Twine &Access, const Twine &Path) {
    Leaf Inner = At;
    Inner.Access += Access.str();
    Inner.Path += Path.str();
    return Inner;
  };
  auto Descend = [&](const Type &Part, const Leaf &Inner, StringRef In = "") {
    collect(Part, Inner, In, WithSelfPointers, Found);
  };
  auto Elements = [&](const Type &Element, const std::string &Field,
                      unsigned Count) {
    for (unsigned I = 0; I < Count; ++I) {
      std::string Index = Field + "[" + utostr(I) + "]";
      StringRef Dot = Field.empty() ? "" : ".";
      Descend(Element, Within(Dot + Scope + Index, Dot + Index));
    }
  };

  if (T.Is == Kind::Vector)
    return Elements(scalarType(T.Element), "", T.Count);
  if (T.Is == Kind::Complex) {
    for (bool Real : {true, false}) {
      Leaf Part = Within("", Real ? ".real" : ".imag");
      Part.Prefix = Real ? "__real__ " : "__imag__ ";
      Descend(scalarType(T.Element), Part);
    }
    return;
  }
  if (!T.isRecord()) {
    Found.push_back(At);
    Found.back().Ty = T;
    Found.back().Bits = widthOf(T, Current->Target);
    return;
  }

  for (auto [Index, M] : enumerate(T.Members)) {
    if (!isLive(T, M))
      continue;
    std::string Field = fieldName(T, M);
    if (M.isBase()) {
      Leaf Base = Within("", ".base" + Twine(Index));
      Base.InVirtualBase |= M.As == Role::VirtualBase && At.Access.empty();
      Descend(M.Ty, Base, name(M.Ty) + "::");
    } else if (M.As == Role::Array) {
      Elements(M.Ty, Field, M.Count);
    } else {
      Descend(M.Ty, Within("." + Scope + Field, "." + Field));
      if (M.As == Role::BitField)
        Found.back().Bits = std::min(Found.back().Bits, M.Count);
    }
  }
  if (T.Class.SelfPointer && WithSelfPointers)
    Found.push_back(Within("." + Scope + "self", ".self"));
}

std::vector<Leaf> Types::leaves(const Type &T, bool WithSelfPointers) {
  std::vector<Leaf> Found;
  if (!T.isVoid())
    collect(T, {}, "", WithSelfPointers, Found);
  return Found;
}

static ArrayRef<std::string> takeFront(ArrayRef<std::string> &Values,
                                       unsigned Count) {
  return std::exchange(Values, Values.drop_front(Count)).take_front(Count);
}

std::string Types::initialiser(const Member &M, ArrayRef<std::string> &Values) {
  if (M.As != Role::Array)
    return initialiser(M.Ty, Values);
  SmallVector<std::string> Elements;
  for (unsigned I = 0; I < M.Count && valueCount(M.Ty); ++I)
    Elements.push_back(initialiser(M.Ty, Values));
  return "{" + join(Elements, ", ") + "}";
}

std::string Types::initialiser(const Type &T, ArrayRef<std::string> &Values,
                               StringRef FirstMember) {
  if (T.Is == Kind::Complex && !isCXX()) {
    ArrayRef<std::string> Parts = takeFront(Values, 2);
    return isFloating(T.Element)
               ? "__builtin_complex(" + Parts[0] + ", " + Parts[1] + ")"
               : "(" + Parts[0] + " + " + Parts[1] + " * 1i)";
  }
  if (!T.isRecord() && T.Is != Kind::Vector && T.Is != Kind::Complex)
    return takeFront(Values, 1).front();
  if (!T.isRecord() || !isAggregate(T, Current->Lang) ||
      (valueCount(T) == 0 && FirstMember.empty()))
    return "{" + join(takeFront(Values, valueCount(T)), ", ") + "}";

  SmallVector<std::string> Parts;
  for (const Member &M : T.Members) {
    if (!isLive(T, M))
      continue;
    std::string Part = initialiser(M, Values);
    if (Parts.empty() && !FirstMember.empty())
      Part = FirstMember;
    if (T.Is == Kind::Union && &M != T.Members.data())
      Part = "." + fieldName(T, M) + " = " + Part;
    Parts.push_back(std::move(Part));
  }
  return "{" + join(Parts, ", ") + "}";
}

} // namespace abismith::emit
