#include "fuzz/case/Layout.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace abismith::model {

static constexpr struct {
  ScalarClass Class;
  unsigned Size;
} Scalars[] = {
#define SCALAR(Id, Name, Spelling, Class, Size, Feature)                       \
  {ScalarClass::Class, Size},
#include "fuzz/case/Scalars.def"
};

ScalarClass classOf(Scalar S) { return Scalars[unsigned(S)].Class; }

bool hasScalar(Arch Target, Scalar S) {
  switch (S) {
  case Scalar::Int128:
  case Scalar::UInt128:
  case Scalar::Float16:
  case Scalar::BFloat16:
    return Target != Arch::I686;
  case Scalar::Float128:
    return hasX87(Target);
  default:
    return true;
  }
}

unsigned sizeOf(Scalar S, Arch Target) {
  unsigned Size = Scalars[unsigned(S)].Size;
  if (Target != Arch::I686)
    return Size;
  if (S == Scalar::LongDouble)
    return 12;
  bool Halved = S == Scalar::Long || S == Scalar::ULong ||
                classOf(S) >= ScalarClass::Address;
  return Halved ? Size / 2 : Size;
}

unsigned widthOf(const Type &T, Arch Target) {
  if (isBitInt(T.Element))
    return T.Count;
  return T.Element == Scalar::Bool ? 1 : 8 * sizeOf(T.Element, Target);
}

bool isNarrow(const Type &T) {
  return is_contained({Kind::Scalar, Kind::Enum, Kind::ScopedEnum}, T.Is) &&
         isInteger(T.Element) && widthOf(T, Arch::X86_64) < 32;
}

static uint64_t bytesAt(uint64_t Bytes, unsigned Offset) {
  return Offset < 64 ? Bytes << Offset : 0;
}

static uint64_t firstBytes(unsigned Size) {
  return maskTrailingOnes<uint64_t>(std::min(Size, 64u));
}

static Footprint scalarFootprint(const Type &T, Arch Target) {
  unsigned Word = sizeOf(Scalar::Pointer, Target);
  unsigned Size = sizeOf(T.Element, Target);
  unsigned Align = Size;
  if (T.isString()) {
    Size = 2 * Word + 16;
    Align = Word;
  } else if (T.Is == Kind::Vector) {
    Align = Size *= T.Count;
  } else if (isBitInt(T.Element)) {
    Align = std::min<unsigned>(PowerOf2Ceil(divideCeil(T.Count, 8)), Word);
    Size = alignTo(divideCeil(T.Count, 8), Align);
  } else if (T.Element == Scalar::MethodPointer ||
             (Target == Arch::I686 && T.Element != Scalar::Float128)) {
    Align = std::min(Size, Word);
  }
  if (T.Is == Kind::Complex)
    Size *= 2;
  Footprint F{.Size = Size, .Align = Align, .NaturalAlign = Align};
  bool Floating = isFloating(T.Element) || T.Is == Kind::Vector;
  (Floating ? F.FloatBytes : F.IntegerBytes) = firstBytes(Size);
  return F;
}

Footprint footprintOf(const Type &T, Arch Target, Dialect Lang) {
  if (T.isVoid())
    return {};
  if (!T.isRecord())
    return scalarFootprint(T, Target);

  Footprint F{.Align = std::max(T.Align, 1u)};
  unsigned End = 0; // In bits.
  auto Place = [&](const Member &M) {
    Footprint Part = footprintOf(M.Ty, Target, Lang);
    bool Packed = T.Packed || M.Packed;
    unsigned Align = std::max(Packed ? 1 : Part.Align, M.Align);
    if (T.Pack)
      Align = std::min(Align, T.Pack);
    if (M.As != Role::UnnamedBitField)
      F.Align = std::max(F.Align, Align);
    unsigned At = T.Is == Kind::Union ? 0 : End;
    if (M.isBitField()) {
      bool Straddles = At % (8 * Part.Align) + M.Count > 8 * Part.Size;
      if (M.Count == 0 || (Straddles && !Packed && !T.Pack))
        At = alignTo(At, 8 * Part.Align);
      if (M.As == Role::BitField)
        F.IntegerBytes |=
            bytesAt(firstBytes(divideCeil(At % 8 + M.Count, 8)), At / 8);
      End = std::max(End, At + M.Count);
      return;
    }
    if ((M.isBase() || M.NoUniqueAddress) && M.Ty.Members.empty() &&
        !Part.IntegerBytes)
      return;
    At = alignTo(divideCeil(At, 8), Align);
    for (unsigned I = 0; I < M.copies(); ++I, At += Part.Size) {
      F.IntegerBytes |= bytesAt(Part.IntegerBytes, At);
      F.FloatBytes |= bytesAt(Part.FloatBytes, At);
      F.Misaligned |= Part.Misaligned || At % Part.NaturalAlign;
      F.Padded |= Part.Padded;
    }
    F.NaturalAlign = std::max(F.NaturalAlign, Part.NaturalAlign);
    End = std::max(End, 8 * At);
  };

  bool Dynamic = T.Class.Polymorphic || any_of(T.Members, [](const Member &M) {
                   return M.As == Role::VirtualBase;
                 });
  if (Dynamic)
    Place({scalarType(Scalar::Pointer)});
  for_each(T.Members, Place);
  if (T.Class.SelfPointer)
    Place({scalarType(Scalar::Pointer)});
  // An array of length 0 leaves even a C++ class without a size.
  unsigned Least =
      Lang != Dialect::C && none_of(T.Members, [](const Member &M) {
        return !M.isBase() && !M.NoUniqueAddress && !M.isBitField();
      });
  F.Size = alignTo(std::max(divideCeil(End, 8u), Least), F.Align);
  uint64_t Data = F.IntegerBytes | F.FloatBytes;
  F.Padded |= Data && Data != firstBytes(F.Size);
  return F;
}

} // namespace abismith::model
