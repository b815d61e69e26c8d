// The grammar of types.
#include "fuzz/case/Layout.h"
#include "fuzz/case/Normalise.h"
#include "fuzz/case/Traits.h"
#include "fuzz/generate/Grammar.h"

using namespace llvm;

namespace abismith::model {

Grammar::Grammar(Random &R, const Policy &P)
    : R(R), P(P), Theme(R.pick(odds::Themes)) {
  if (maybe(Feature::CXX, Theme.CXX) || !P.Allowed.has(Feature::C))
    Lang = maybe(Feature::CXX20, odds::CXX20) ? Dialect::CXX20 : Dialect::CXX17;
  offer(odds::CSpices, Theme.CSpice);
  if (Lang != Dialect::C)
    offer(odds::CXXSpices, Theme.CXXSpice);
  if (Lang != Dialect::CXX20)
    Offers[unsigned(Feature::NoUniqueAddress)] = 0;
  bool Floating = maybe(Feature::Floating, odds::FloatingPalette);
  for (unsigned Left = R.pick(odds::PaletteSizes) + Floating; Left--;)
    Palette.push_back(anyScalar(Floating));
}

bool Grammar::maybe(Feature F, unsigned Percent) {
  return P.Allowed.has(F) &&
         R.chance(P.Required.has(F) ? std::max(Percent, odds::RequiredChance)
                                    : Percent);
}

unsigned Grammar::weightOf(std::optional<Feature> F, unsigned Usual) const {
  if (!F || !P.Allowed.has(*F))
    return 0;
  return P.Required.has(*F) ? std::max(Usual, odds::RequiredWeight) : Usual;
}

void Grammar::offer(ArrayRef<odds::Spice> Spices, unsigned Scale) {
  for (const odds::Spice &S : Spices)
    if (maybe(S.Is, divideCeil(S.Offered * Scale, 100u)))
      Offers[unsigned(S.Is)] = S.Used;
}

bool Grammar::use(Feature Spice) {
  return Offers[unsigned(Spice)] && R.chance(Offers[unsigned(Spice)]);
}

Scalar Grammar::anyScalar(bool Floating) {
  auto Choices = std::to_array(odds::Scalars);
  for (auto &[S, Weight] : Choices)
    Weight = hasScalar(P.Target, S) && (!Floating || isFloating(S))
                 ? weightOf(featureOf(S), Weight)
                 : 0;
  // The policy may forbid them all, and then rejects the case.
  Choices[0].Weight = std::max(Choices[0].Weight, 1u);
  return R.pick(Choices);
}

Scalar Grammar::scalar() {
  return R.chance(odds::OffPalette) ? anyScalar() : R.oneOf(Palette);
}

Type Grammar::leaf() {
  Type T = scalarType(scalar());
  if (isBitInt(T.Element)) {
    T.Count = R.oneOf(odds::Widths);
  } else if (use(Feature::Vector)) {
    T.Is = Kind::Vector;
    unsigned Lanes = R.pick(odds::VectorBytes) / sizeOf(T.Element, P.Target);
    T.Count =
        maybe(Feature::OneLaneVector, odds::OneLane) ? 1 : std::max(Lanes, 2u);
  } else if (use(Feature::Complex)) {
    T.Is = Kind::Complex;
  } else if (use(Feature::Enum)) {
    T = {.Is = Kind::Enum, .Element = R.oneOf(odds::EnumBases)};
  } else if (Lang != Dialect::C && use(Feature::ScopedEnum)) {
    T = {.Is = Kind::ScopedEnum, .Element = R.oneOf(odds::EnumBases)};
  } else if (use(Feature::SmallString)) {
    T.Is = Kind::SmallString;
  } else if (use(Feature::StdString)) {
    T = {.Is = Kind::StdString, .Count = R.chance(odds::LongString)};
  }
  return T;
}

/// Makes M an array or a bit-field, perhaps.
void Grammar::shape(Member &M, bool InUnion) {
  auto BitField = [&](Role As) {
    M.As = As;
    if (M.Ty.Is != Kind::Scalar || !isInteger(M.Ty.Element) ||
        isBitInt(M.Ty.Element))
      M.Ty = scalarType(R.oneOf(std::array{Scalar::Int, Scalar::UInt,
                                           Scalar::UChar, Scalar::LongLong}));
    return widthOf(M.Ty, P.Target);
  };
  if (use(Feature::BitField)) {
    M.Count = R.between(1, BitField(Role::BitField));
  } else if (use(Feature::UnnamedBitField)) {
    M.Count = R.between(1, BitField(Role::UnnamedBitField));
  } else if (use(Feature::ZeroWidthBitField)) {
    BitField(Role::UnnamedBitField);
  } else if (Lang != Dialect::C && use(Feature::OversizedBitField)) {
    BitField(Role::BitField);
    M.Count = R.oneOf(odds::Widths);
  } else if (use(Feature::ZeroLengthArray)) {
    M.As = Role::Array;
  } else if (valueCount(M.Ty) == 0 && R.chance(odds::LongEmptyArray)) {
    M.As = Role::Array;
    M.Count = R.between(1, odds::MaxEmptyLength);
  } else if (maybe(Feature::Array,
                   InUnion ? odds::ArrayInUnion : odds::Array)) {
    M.As = Role::Array;
    M.Count = R.pick(odds::Lengths);
  }
}

Member Grammar::member(unsigned Depth, bool InUnion) {
  Member M;
  if (use(Feature::Empty)) {
    M.Ty.Is = use(Feature::Union) ? Kind::Union : Kind::Struct;
    decorate(M.Ty);
  } else if (Depth + 1 < MaxNesting &&
             maybe(Feature::Nested,
                   (InUnion ? odds::NestedInUnion : odds::NestedRecord) /
                       (Depth + 1))) {
    M.Ty = record(Depth + 1);
  } else {
    M.Ty = leaf();
  }
  M.NoUniqueAddress = use(Feature::NoUniqueAddress);
  if (!M.NoUniqueAddress)
    shape(M, InUnion);
  M.Const = use(Feature::ConstMember);
  M.Volatile = use(Feature::VolatileMember);
  M.Mutable = use(Feature::MutableMember);
  M.Atomic = use(Feature::Atomic);
  M.Initialised = use(Feature::DefaultInitialiser);
  M.Packed = R.chance(odds::OnMember) && use(Feature::Packed);
  if (R.chance(odds::OnMember) && use(Feature::Aligned))
    M.Align = R.pick(odds::Alignments);
  return M;
}

void Grammar::specialMembers(ClassParts &Parts) {
  for (Form *F : {&Parts.DefaultConstructor, &Parts.CopyConstructor,
                  &Parts.MoveConstructor, &Parts.CopyAssignment,
                  &Parts.MoveAssignment, &Parts.Destructor})
    if (R.chance(odds::Declared))
      *F = R.pick(odds::Forms);
}

void Grammar::lifelike(ClassParts &Parts) {
  Parts.CopyConstructor = R.pick(odds::LifelikeCopies);
  Parts.MoveConstructor = R.pick(odds::LifelikeMoves);
  if (maybe(Feature::UserDestructor, odds::LifelikeDestructor))
    Parts.Destructor = Form::User;
  Parts.SelfPointer = maybe(Feature::SelfPointer, odds::SelfPointer);
}

void Grammar::decorate(Type &Record) {
  Record.Packed |= use(Feature::Packed);
  if (use(Feature::PragmaPack))
    Record.Pack = R.pick(odds::Packings);
  if (use(Feature::Aligned))
    Record.Align = R.pick(odds::Alignments);
  if (Lang == Dialect::C)
    return;
  if (Record.Packed && maybe(Feature::Constructor, odds::PackedClassMember)) {
    Record.Members.push_back({structOf({{leaf()}})});
    Record.Members.back().Ty.Class.Constructor = true;
  }
  ClassParts &Parts = Record.Class;
  Parts.TrivialABI = use(Feature::TrivialABI);
  if (Parts.TrivialABI || R.chance(Theme.Lifelike))
    lifelike(Parts);
  if (R.chance(Theme.Quirky))
    specialMembers(Parts);
  if (use(Feature::Constrained))
    *R.oneOf(std::array{&Parts.CopyConstructor, &Parts.MoveConstructor,
                        &Parts.Destructor}) = Form::Constrained;
  Parts.Constructor = use(Feature::Constructor);
  Parts.Polymorphic = use(Feature::Polymorphic);
  if (use(Feature::TemplateConstructor))
    Parts.Generic = R.oneOf(std::array{Template::Lvalue, Template::Forwarding});
}

unsigned Grammar::measure(Type &T) const {
  normaliseType(T, P.Target, Lang);
  return footprintOf(T, P.Target, Lang).Size;
}

void Grammar::bases(Type &Derived, unsigned Depth) {
  // Each base makes another less likely.
  while (Depth + 1 < MaxNesting &&
         R.below(1 + 2 * Depth + 3 * Derived.Members.size()) == 0) {
    bool Virtual = Depth == 0 && use(Feature::VirtualBase);
    if (!Virtual && !use(Feature::Base))
      break;
    Derived.Members.push_back(
        {use(Feature::Empty) ? structOf({}) : record(Depth + 1),
         Virtual ? Role::VirtualBase : Role::Base});
  }
  if (Derived.Members.empty() || Derived.Members.back().Ty.Members.empty() ||
      !R.chance(odds::ByteAtSeam))
    return;
  Member Byte{scalarType(Scalar::SChar)};
  Derived.Members.back().Ty.Members.push_back(Byte);
  Derived.Members.push_back(Byte);
}

void Grammar::span(Type &Union) {
  Type Element = leaf();
  if (maybe(Feature::Nested, odds::SpannedPair))
    Union.Members = {{structOf({{Element}, {leaf()}})}};
  unsigned Room = measure(Union) / measure(Element);
  Union.Members.push_back({Element, Role::Array, std::max(Room, 1u)});
}

Type Grammar::record(unsigned Depth) {
  bool IsUnion = use(Feature::Union);
  Type T{.Is = IsUnion ? Kind::Union : Kind::Struct};
  bool Spanned = IsUnion && maybe(Feature::Array, odds::SpanningArray);
  if (!IsUnion)
    bases(T, Depth);
  unsigned Count = std::max(R.pick(odds::MemberCounts), 1u + IsUnion) - Spanned;
  if (!IsUnion && Lang != Dialect::C && maybe(Feature::Empty, odds::Tagged)) {
    bool AsMember = Lang == Dialect::CXX20 &&
                    maybe(Feature::NoUniqueAddress, odds::TagAsMember);
    T.Members.insert(T.Members.begin(),
                     {.Ty = structOf({}),
                      .As = AsMember ? Role::Field : Role::Base,
                      .NoUniqueAddress = AsMember});
    Count = std::max(Count - 1, 2u);
  }
  while (T.Members.size() < Count)
    T.Members.push_back(member(Depth, IsUnion));
  if (Spanned)
    span(T);
  if (IsUnion)
    R.oneOf(T.Members).Active = true;
  if (Depth == 0 && use(Feature::FlexibleArray))
    T.Members.push_back({leaf(), Role::FlexibleArray});
  decorate(T);
  return T;
}

Type Grammar::words() {
  Type T = structOf({});
  for (unsigned Left = 2; Left--;) {
    Member M{scalarType(scalar())};
    switch (R.pick(odds::Words)) {
    case odds::Word::Full:
      M.Ty.Element =
          isFloating(M.Ty.Element) ? Scalar::Double : Scalar::LongLong;
      break;
    case odds::Word::Lone:
      M.Align = P.Allowed.has(Feature::Aligned) ? 8 : 0;
      break;
    case odds::Word::Bytes:
      // Alone, they give the record a size that no register has.
      M = {scalarType(Scalar::UChar), Role::Array, R.between(1, 8 + 7 * Left)};
      Left = 0;
      break;
    case odds::Word::Blank:
      M = Lang == Dialect::C
              ? Member{scalarType(Scalar::LongLong), Role::UnnamedBitField, 64}
              : Member{structOf({}), Role::Array, 8};
      break;
    }
    T.Members.push_back(std::move(M));
  }
  return T;
}

Type Grammar::large() {
  Type T = record(0);
  if (T.Is == Kind::Struct)
    T.Members.insert(
        T.Members.begin(),
        {scalarType(Scalar::LongLong), Role::Array, R.pick(odds::LargeWords)});
  if (maybe(Feature::Aligned, odds::AlignedLarge))
    T.Align = R.pick(odds::Alignments);
  return T;
}

Type Grammar::slot() {
  if (!R.chance(odds::RecordSlot))
    return leaf();
  if (R.chance(odds::LoneLeaf))
    return structOf({{leaf()}});
  if (R.chance(odds::WordByWord))
    return words();
  if (!use(Feature::Empty)) {
    unsigned Room = Offers[unsigned(Feature::Vector)] ? 32 : 16;
    Type T = record(0);
    for (unsigned Left = R.between(0, odds::Redraws);
         Left-- && measure(T) > Room;)
      T = record(0);
    return T;
  }
  // A record that is empty, or holds only empty ones.
  Type T = structOf({});
  if (maybe(Feature::ZeroLengthArray, odds::Sizeless)) {
    T.Members.push_back({scalarType(scalar()), Role::Array, 0});
    if (maybe(Feature::Nested, odds::WrappedSizeless))
      T = structOf({{T}});
  } else if (Member M = member(0); valueCount(M.Ty) == 0 || !M.copies()) {
    T.Members.push_back(std::move(M));
  }
  decorate(T);
  return T;
}

} // namespace abismith::model
