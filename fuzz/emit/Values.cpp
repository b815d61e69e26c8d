#include "fuzz/emit/Values.h"

#include "fuzz/case/Layout.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith::emit {
using namespace model;

static bool isSigned(const Leaf &L) {
  return classOf(L.Ty.Element) == ScalarClass::Signed;
}

/// Bytes count up from one that tells the serial number. The top bit is set, so
/// that a wrong extension shows, except where a negative number would be hard
/// to spell or would depend on the sign of char.
static APInt integerPattern(const Leaf &L, unsigned Serial) {
  unsigned Width = std::min(L.Bits, 128u);
  if (Width == 1)
    return APInt(1, Serial % 2);
  APInt Bytes(128, 0);
  for (unsigned I = 0; 8 * I < Width; ++I)
    Bytes.insertBits(uint8_t(Serial * 16 + Serial / 8 + I + 1), 8 * I, 8);
  APInt Pattern = Bytes.trunc(Width);
  if (Width < 7)
    Pattern = APInt(Width, Serial % (1 << Width));
  Pattern.setBitVal(
      Width - 1, !isSigned(L) || (Width < 32 && L.Ty.Element != Scalar::Char));
  return Pattern;
}

static std::string hex(uint64_t Number) {
  return "0x" + utohexstr(Number, true);
}

/// A constant of up to 64 bits, of whatever type can hold it.
static std::string number(const Leaf &L, const APInt &Pattern) {
  if (isSigned(L) && Pattern.isNegative())
    return itostr(Pattern.getSExtValue());
  uint64_t Number = Pattern.getZExtValue();
  return Number < 10 ? utostr(Number) : hex(Number);
}

static StringRef suffixOf(Scalar S) {
  switch (S) {
  case Scalar::UInt:
    return "u";
  case Scalar::Long:
  case Scalar::LongDouble:
    return "L";
  case Scalar::ULong:
  case Scalar::Pointer:
    return "UL";
  case Scalar::LongLong:
    return "LL";
  case Scalar::Float:
    return "f";
  case Scalar::Float128:
    return "Q";
  default:
    return "";
  }
}

/// A tenth fills the whole significand. The 16-bit formats get a number that
/// they hold exactly, so that no conversion rounds twice.
static std::string decimal(Scalar S, unsigned Serial) {
  bool Short = S == Scalar::Float16 || S == Scalar::BFloat16;
  return utostr(Serial % 100) + (Short ? ".5" : ".1");
}

static APInt floatPattern(Scalar S, Arch Target, unsigned Serial) {
  const fltSemantics &Format = S == Scalar::Float      ? APFloat::IEEEsingle()
                               : S == Scalar::Double   ? APFloat::IEEEdouble()
                               : S == Scalar::Float16  ? APFloat::IEEEhalf()
                               : S == Scalar::BFloat16 ? APFloat::BFloat()
                               : S == Scalar::LongDouble && hasX87(Target)
                                   ? APFloat::x87DoubleExtended()
                                   : APFloat::IEEEquad();
  return APFloat(Format, decimal(S, Serial)).bitcastToAPInt();
}

/// GCC 12 has no conversion to or from __bf16, and its library for RISC-V none
/// for _Float16.
static bool lacksArithmetic(Scalar S, Arch Target) {
  return S == Scalar::BFloat16 ||
         (S == Scalar::Float16 && Target == Arch::RISCV64);
}

static std::string bitCast(Types &Table, StringRef To, StringRef From,
                           const std::string &Operand) {
  if (Table.isCXX())
    return formatv("__builtin_bit_cast({0}, ({1}){2})", To, From, Operand);
  return formatv("(union {{ {1} from; {0} to; }){{{2}}.to", To, From, Operand);
}

static std::string floatLiteral(Types &Table, Scalar S, unsigned Serial) {
  if (S == Scalar::BFloat16)
    return bitCast(
        Table, "__bf16", "unsigned short",
        hex(floatPattern(S, Table.current().Target, Serial).getZExtValue()));
  return (S == Scalar::Float16 ? "(_Float16)" : "") + decimal(S, Serial) +
         suffixOf(S).str();
}

std::string literal(Types &Table, const Leaf &L, unsigned Serial) {
  Scalar S = L.Ty.Element;
  if (L.Ty.isString())
    return "\"s" + utostr(Serial) +
           (L.Ty.Count ? ", too long for a small buffer\"" : "\"");
  if (isFloating(S))
    return floatLiteral(Table, S, Serial);
  std::string Cast = "(" + Table.name(L.Ty) + ")";
  if (classOf(S) == ScalarClass::CXXAddress)
    return S == Scalar::NullPointer    ? "nullptr"
           : S == Scalar::FieldPointer ? "&Target::second"
                                       : "&Target::method";
  APInt Pattern = integerPattern(L, Serial);
  if (Pattern.getBitWidth() > 64)
    return "(" + Cast + hex(Pattern.lshr(64).getZExtValue()) + " << 64 | " +
           hex(Pattern.trunc(64).getZExtValue()) + "ULL)";
  bool NeedsCast = L.Ty.Is != Kind::Scalar || S >= Scalar::Pointer;
  return (NeedsCast ? Cast : "") + number(L, Pattern) + suffixOf(S).str();
}

std::string initialiser(Types &Table, Value V, StringRef FirstMember) {
  std::vector<std::string> Literals;
  for (auto [Index, L] : enumerate(Table.leaves(*V.Ty)))
    Literals.push_back(literal(Table, L, V.Serial + Index));
  ArrayRef<std::string> Values = Literals;
  return Table.initialiser(*V.Ty, Values, FirstMember);
}

std::string prvalue(Types &Table, Value V) {
  std::string Text = initialiser(Table, V);
  if (V.Ty->isString())
    return Table.name(*V.Ty) + "(" + Text + ")";
  if (Table.isCXX() && Text.starts_with('{'))
    return Table.name(*V.Ty) + Text;
  if (Text.starts_with('{') || V.Ty->Is == Kind::Complex)
    return "(" + Table.name(*V.Ty) + ")" + Text;
  return Text;
}

std::string dirtyLiteral(Types &Table, Value V) {
  APInt Wide(32, 0x5a6b7c4d);
  Wide.insertBits(integerPattern(Table.leaves(*V.Ty).front(), V.Serial), 0);
  return hex(Wide.getZExtValue());
}

Fact integerFact(std::string Path, std::string Actual, unsigned Wanted) {
  return {Fact::Unsigned, std::move(Path), std::move(Actual), utostr(Wanted),
          APInt(8, Wanted)};
}

static void addIntegerFacts(const Leaf &L, unsigned Serial, Fact F,
                            Facts &All) {
  APInt Pattern = integerPattern(L, Serial);
  if (Pattern.getBitWidth() > 64) {
    for (unsigned Shift : {0, 64}) {
      APInt Half = Pattern.lshr(Shift).trunc(64);
      All.push_back({Fact::Unsigned, F.Path + (Shift ? ".high" : ".low"),
                     "(unsigned long long)" +
                         (Shift ? "(" + F.Actual + " >> 64)" : F.Actual),
                     hex(Half.getZExtValue()), Half});
    }
    return;
  }
  if (L.Ty.Element == Scalar::Pointer)
    F.Actual = "(unsigned long)" + F.Actual;
  else if (L.Ty.Is != Kind::Scalar)
    F.Actual = "(" + spellingOf(L.Ty.Element).str() + ")" + F.Actual;
  unsigned Width = alignTo(L.Bits, 8);
  F.Is = isSigned(L) ? Fact::Signed : Fact::Unsigned;
  F.Bits = isSigned(L) ? Pattern.sext(Width) : Pattern.zext(Width);
  F.Wanted = number(L, Pattern);
  F.Extended = L.Path.empty() && L.Bits < 32;
  All.push_back(std::move(F));
}

/// The small buffer of a string lies within this many bytes of its start.
constexpr unsigned StringSize = 32;

static void addFacts(Types &Table, const Leaf &L, unsigned Serial,
                     const std::string &Object, const std::string &Path,
                     Facts &All) {
  Scalar S = L.Ty.Element;
  APInt True(8, 1);
  if (L.Ty.isVoid()) {
    All.push_back({Fact::Pointer, Path, Object, "&" + Object, True});
  } else if (L.Ty.isString()) {
    std::string Text = Object + ".c_str()";
    if (!L.Ty.Count)
      All.push_back({Fact::Pointer, Path + ".data", Text, "&" + Object,
                     APInt(8, StringSize)});
    All.push_back(
        {Fact::Opaque, Path,
         "__builtin_strcmp(" + Text + ", " + literal(Table, L, Serial) + ")",
         "0", True});
  } else if (classOf(S) == ScalarClass::CXXAddress) {
    All.push_back(
        {Fact::Opaque, Path, Object, literal(Table, L, Serial), True});
  } else if (lacksArithmetic(S, Table.current().Target)) {
    APInt Bits = floatPattern(S, Table.current().Target, Serial);
    All.push_back({Fact::Unsigned, Path,
                   bitCast(Table, "unsigned short", spellingOf(S), Object),
                   hex(Bits.getZExtValue()), Bits});
  } else if (isFloating(S)) {
    All.push_back({Fact::Floating, Path, Object, literal(Table, L, Serial),
                   floatPattern(S, Table.current().Target, Serial),
                   spellingOf(S)});
  } else {
    addIntegerFacts(L, Serial, {Fact::Signed, Path, Object, "", True}, All);
  }
}

Facts factsOf(Types &Table, Value V, const Twine &Object, const Twine &Path,
              bool WithVirtualBases) {
  Facts All;
  for (const Leaf &L : Table.leaves(*V.Ty, /*WithSelfPointers=*/true)) {
    if (WithVirtualBases || !L.InVirtualBase)
      addFacts(Table, L, V.Serial, L.in(Object), (Path + L.Path).str(), All);
    V.Serial += !L.Ty.isVoid();
  }
  return All;
}

} // namespace abismith::emit
