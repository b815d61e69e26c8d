#include "fuzz/case/Layout.h"
#include "fuzz/case/Normalise.h"
#include "fuzz/case/Traits.h"

using namespace llvm;

namespace abismith::model {

/// Strips T of all that C lacks, leaving a type that is Plain and Trivial.
static void makePlain(Type &T) {
  eachType(T, [](Type &Part) {
    if (Part.isString())
      Part = scalarType(Scalar::Pointer);
    Part.Class = {};
    for (Member &M : Part.Members) {
      if (M.isBase())
        M.As = Role::Field;
      M.Mutable = M.NoUniqueAddress = M.Initialised = false;
      M.Volatile &= !M.Ty.isRecord();
    }
  });
}

void makeInert(Type &T) {
  makePlain(T);
  eachType(T, [](Type &Part) {
    for (Member &M : Part.Members)
      M.Const = M.Atomic = false;
  });
}

static unsigned weightOf(const Type &T) {
  unsigned Weight = T.isRecord() ? 0 : valueCount(T);
  for (const Member &M : T.Members)
    Weight += std::max(M.copies(), 1u) * weightOf(M.Ty);
  return std::max(Weight, 1u);
}

static unsigned powerOfTwoUpTo(unsigned Value, unsigned Limit) {
  return bit_floor(std::min(Value, Limit));
}

static void keepOnly(Form &F, std::initializer_list<Form> Allowed) {
  if (!is_contained(Allowed, F))
    F = Form::Implicit;
}

namespace {
/// Works from the outside in: a record first restricts its members' types, then
/// normalises them, and last fits its special members to them.
struct TypeNormaliser {
  Arch Target;
  Dialect Lang;

  void type(Type &T, unsigned Depth) const;
  void element(Type &T) const;
  void restrict(const Type &Record, Member &M) const;
  void bitField(Member &M) const;
  void qualifiers(const Type &Record, Member &M) const;
  void members(Type &T, unsigned Depth) const;
  void bases(Type &T) const;
  void specialMembers(Type &T) const;
  void flexibleArray(Type &T, unsigned Depth) const;
};
} // namespace

void TypeNormaliser::element(Type &T) const {
  bool IsC = Lang == Dialect::C;
  T = {.Is = T.Is, .Element = T.Element, .Count = T.Count};
  Scalar &S = T.Element;
  if (!hasScalar(Target, S))
    S = isFloating(S) ? Scalar::Double : Scalar::LongLong;
  if (IsC && classOf(S) == ScalarClass::CXXAddress)
    S = Scalar::Pointer;
  if (IsC && T.Is == Kind::ScopedEnum)
    T.Is = Kind::Enum;
  bool Arithmetic = classOf(S) <= ScalarClass::Floating && !isBitInt(S) &&
                    S != Scalar::Bool && S != Scalar::BFloat16 &&
                    S != Scalar::Float128;
  unsigned Count = std::exchange(T.Count, 0);

  switch (T.Is) {
  case Kind::Scalar:
    if (isBitInt(S))
      T.Count = std::clamp(Count, 2u, Target == Arch::X86_64 ? 256u : 128u);
    break;
  case Kind::Enum:
  case Kind::ScopedEnum:
    if (IsC || !Arithmetic || isFloating(S) || sizeOf(S, Target) > 8)
      S = Scalar::Int;
    break;
  case Kind::Complex:
    if (!Arithmetic || (isInteger(S) && sizeOf(S, Target) > 8) ||
        (S == Scalar::Float16 && !IsC))
      S = Scalar::Double;
    break;
  case Kind::Vector:
    if (!Arithmetic || S == Scalar::LongDouble)
      S = Scalar::Float;
    T.Count = powerOfTwoUpTo(std::max(Count, 1u),
                             std::min(64 / sizeOf(S, Target), 32u));
    break;
  default:
    S = Scalar::Int;
    T.Count = T.Is == Kind::StdString && Count;
  }
}

/// Whether a packed record leaves a member of this type aligned, as GCC defines
/// for classes that are not POD.
static bool escapesPacking(const Type &T) {
  return T.Is == Kind::Struct && !T.Packed && !T.Pack &&
         (T.Class.Constructor || T.Class.DefaultConstructor == Form::User);
}

void TypeNormaliser::restrict(const Type &Record, Member &M) const {
  if (M.Ty.isVoid())
    M.Ty = scalarType(Scalar::Int);
  if (M.isBase() && (Record.Is == Kind::Union || M.Ty.Is != Kind::Struct ||
                     Record.Packed || Record.Pack))
    M.As = Role::Field;
  if (M.isBase()) {
    M = {.Ty = std::move(M.Ty), .As = M.As};
    // Only the most derived class could give a virtual base its value.
    for (Member &Inner : M.Ty.Members)
      if (Inner.As == Role::VirtualBase)
        Inner.As = Role::Base;
  }
  bool Absent =
      M.As == Role::FlexibleArray || (M.As == Role::Array && M.Count == 0);
  if (Absent || Record.Is == Kind::Union || Record.Pack || M.Packed ||
      (Record.Packed && !escapesPacking(M.Ty))) {
    // It may be misaligned, or never constructed.
    makeInert(M.Ty);
    M.Const = M.Atomic = false;
    M.Volatile &= !M.Ty.isRecord();
  }
}

void TypeNormaliser::bitField(Member &M) const {
  if (M.Ty.Is != Kind::Scalar || !isInteger(M.Ty.Element) ||
      isBitInt(M.Ty.Element))
    M.Ty = scalarType(Scalar::Int);
  if (M.Ty.Element == Scalar::Char)
    M.Ty.Element = Scalar::SChar;
  bool MayOversize = Lang != Dialect::C && M.Ty.Element != Scalar::Bool;
  M.Count = std::clamp<unsigned>(M.Count, M.As == Role::BitField,
                                 MayOversize ? 256 : widthOf(M.Ty, Target));
  M.Align = 0;
  if (M.As == Role::UnnamedBitField)
    M = {.Ty = std::move(M.Ty), .As = M.As, .Count = M.Count};
}

void TypeNormaliser::qualifiers(const Type &Record, Member &M) const {
  bool ScalarField = M.As == Role::Field && M.Ty.Is == Kind::Scalar;
  Scalar S = M.Ty.Element;
  M.Align = powerOfTwoUpTo(M.Align, 64);
  M.Active &= Record.Is == Kind::Union;
  M.Const &= valueCount(M.Ty) > 0;
  M.Mutable &= !M.Const;
  M.Volatile &= !pointsIntoItself(M.Ty);
  // Anything else would need libatomic.
  M.Atomic &=
      Lang == Dialect::C && ScalarField && !M.Const && S <= Scalar::Pointer;
  M.NoUniqueAddress &= Lang == Dialect::CXX20 && M.As == Role::Field;
  M.Initialised &= ScalarField && Record.Is == Kind::Struct;
}

void TypeNormaliser::members(Type &T, unsigned Depth) const {
  unsigned Room = MaxWeight;
  bool SeenActive = false;
  std::vector<Member> Kept;
  Kept.reserve(T.Members.size());
  for (Member &M : T.Members) {
    if (Depth + 1 == MaxNesting && M.Ty.isRecord())
      M.Ty = scalarType(Scalar::Int);
    restrict(T, M);
    type(M.Ty, Depth + 1);
    if (M.isBitField())
      bitField(M);
    else if (M.As != Role::Array)
      M.Count = 0;
    unsigned Weight = weightOf(M.Ty);
    if (Weight > Room)
      continue;
    if (M.As == Role::Array)
      M.Count = std::min(M.Count, Room / Weight);
    Room -= std::max(M.copies(), 1u) * Weight;
    qualifiers(T, M);
    M.Active &= !SeenActive;
    SeenActive |= M.Active;
    Kept.push_back(std::move(M));
  }
  T.Members = std::move(Kept);
}

static void collectHierarchy(const Type &T,
                             SmallVectorImpl<const Type *> &Out) {
  Out.push_back(&T);
  for (const Member &M : T.Members)
    if (M.isBase())
      collectHierarchy(M.Ty, Out);
}

/// Puts the bases first. One that would be ambiguous becomes a field.
void TypeNormaliser::bases(Type &T) const {
  SmallVector<const Type *> Seen;
  for (Member &M : T.Members) {
    if (!M.isBase())
      continue;
    SmallVector<const Type *> Added;
    collectHierarchy(M.Ty, Added);
    if (any_of(Added, [&](const Type *New) {
          return any_of(Seen, [&](const Type *Old) { return *Old == *New; });
        }))
      M.As = Role::Field;
    else
      Seen.append(Added);
  }
  if (Seen.empty())
    return;
  std::vector<Member> Ordered;
  for (bool Base : {true, false})
    copy_if(T.Members, std::back_inserter(Ordered),
            [&](const Member &M) { return M.isBase() == Base; });
  T.Members = std::move(Ordered);
}

void TypeNormaliser::specialMembers(Type &T) const {
  using enum Form;
  ClassParts &P = T.Class;
  if (P == ClassParts())
    return;
  if (Lang != Dialect::CXX20)
    for (Form *F : {&P.CopyConstructor, &P.MoveConstructor, &P.Destructor})
      if (*F == Constrained)
        *F = Defaulted;
  keepOnly(P.DefaultConstructor, {User, Defaulted});
  keepOnly(P.Destructor, {User, Defaulted, Constrained});
  keepOnly(P.MoveConstructor, {User, Defaulted, Deleted, Constrained});
  for (Form *F : {&P.CopyAssignment, &P.MoveAssignment}) {
    keepOnly(*F, {User, Defaulted, Deleted});
    if (*F == User && !traitsOf(T, Lang).Writable)
      *F = Deleted;
  }
  // Defaulting T(const T &) is an error if a member can take only `T &`.
  if (anyMember(T, [](const Member &M) {
        return M.Ty.Class.CopyConstructor >= UserNonConst;
      }))
    keepOnly(P.CopyConstructor, {User, Deleted, UserNonConst});

  bool Ordinary = T.Is == Kind::Struct && !T.Packed && !T.Pack;
  P.Polymorphic &= Ordinary;
  P.SelfPointer &= Ordinary;
  if (P.SelfPointer) {
    keepOnly(P.MoveAssignment, {User, Deleted});
    if (isDefaulted(P.MoveConstructor))
      P.MoveConstructor = User;
    if (traitsOf(T, Lang).Memberwise)
      P.CopyConstructor = User;
  }
  P.TrivialABI &= !pointsIntoItself(T);

  // With no values to take, the default constructor is the only way in.
  if (valueCount(T) > 0)
    return;
  if (std::exchange(P.Constructor, false))
    P.DefaultConstructor = User;
  if (P.DefaultConstructor == Implicit &&
      (P.CopyConstructor != Implicit || P.MoveConstructor != Implicit ||
       P.Generic != Template::None))
    P.DefaultConstructor = Defaulted;
}

/// A flexible array ends an outermost C struct that has other data.
void TypeNormaliser::flexibleArray(Type &T, unsigned Depth) const {
  for (Member &M : T.Members)
    if (M.As == Role::FlexibleArray &&
        (Depth > 0 || T.Is == Kind::Union || &M != &T.Members.back() ||
         valueCount(T) == 0 || !traitsOf(T, Lang).Plain))
      M.As = Role::Array;
}

void TypeNormaliser::type(Type &T, unsigned Depth) const {
  if (!T.isRecord())
    return element(T);
  T.Element = Scalar::Int;
  T.Count = 0;
  T.Pack = powerOfTwoUpTo(T.Pack, 8);
  T.Align = powerOfTwoUpTo(T.Align, 64);
  members(T, Depth);
  specialMembers(T);
  flexibleArray(T, Depth);
  bases(T);
}

void normaliseType(Type &T, Arch Target, Dialect Lang) {
  if (Lang == Dialect::C)
    makePlain(T);
  TypeNormaliser{Target, Lang}.type(T, 0);
}

} // namespace abismith::model
