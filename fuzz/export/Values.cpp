#include "fuzz/export/Values.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace abismith {

static StringRef getKindName(const AbiType &T) {
  switch (T.Is) {
  case AbiType::Bool:
    return "bool";
  case AbiType::Integer:
    return "integer";
  case AbiType::BitInt:
    return "bit-int";
  case AbiType::Half:
  case AbiType::Float:
  case AbiType::Double:
  case AbiType::Quad:
    return "float";
  case AbiType::BFloat:
    return "bfloat";
  case AbiType::X87:
    return "x87";
  case AbiType::Pointer:
    return "pointer";
  case AbiType::Vector:
    return "vector";
  case AbiType::Complex:
    return "complex";
  case AbiType::Array:
    return "array";
  case AbiType::Atomic:
    return "atomic";
  case AbiType::Record:
    return T.has(AbiType::Union) ? "union" : "struct";
  default:
    return "void";
  }
}

json::Value describeType(const AbiType &T) {
  json::Object Object{{"kind", getKindName(T)},
                      {"size", T.Size},
                      {"align", T.Alignment.value()}};
  if (T.Is == AbiType::Integer || T.Is == AbiType::BitInt)
    Object["signed"] = T.Signed;
  if (T.Is == AbiType::BitInt)
    Object["bits"] = T.Count;
  if (T.Is == AbiType::Vector || T.Is == AbiType::Array)
    Object["count"] = T.Count;
  if (T.Element)
    Object["element"] = describeType(*T.Element);
  if (T.Is != AbiType::Record)
    return Object;

  json::Array Members;
  for (const Member &M : T.Members) {
    json::Object Entry{{"type", describeType(*M.Type)},
                       {"offset", M.BitOffset / 8}};
    if (M.isBitField())
      Entry["bit_field"] = json::Object{{"shift", M.BitOffset % 8},
                                        {"bits", M.BitWidth},
                                        {"named", M.Is == Member::BitField}};
    Members.push_back(std::move(Entry));
  }
  Object["members"] = std::move(Members);
  return Object;
}

namespace {

struct Painter {
  Sample &Out;
  unsigned Slot;

  uint8_t getPattern(uint64_t Offset) const {
    return (Slot % 15 + 1) << 4 | (Offset + Offset / 16) % 16;
  }

  void paintBits(uint64_t First, uint64_t Count) {
    for (uint64_t Bit : seq(First, First + Count)) {
      uint8_t One = 1 << Bit % 8;
      Out.Mask[Bit / 8] |= One;
      Out.Bytes[Bit / 8] |= getPattern(Bit / 8) & One;
    }
  }

  /// The exponent is made neither all ones nor zero, since hardware may change
  /// a NaN. The x87 also wants its integer bit.
  void paintFloat(const AbiType &T, uint64_t At) {
    uint64_t Size = T.Is == AbiType::X87 ? 10 : T.Size;
    paintBits(8 * At, 8 * Size);
    uint8_t &Top = Out.Bytes[At + Size - 1];
    Top = (Top & 0x9f) | 0x20;
    if (T.Is == AbiType::X87)
      Out.Bytes[At + 7] |= 0x80;
  }

  void paintMember(const Member &M, uint64_t At) {
    if (M.Is == Member::BitField)
      paintBits(8 * At + M.BitOffset, M.BitWidth);
    else if (!M.isBitField())
      paint(*M.Type, At + M.BitOffset / 8);
  }

  /// A union holds its largest member.
  void paintRecord(const AbiType &T, uint64_t At) {
    auto Bits = [](const Member &M) {
      return M.Is == Member::UnnamedBitField ? 0
             : M.isBitField()                ? M.BitWidth
                                             : 8 * M.Type->Size;
    };
    if (!T.has(AbiType::Union))
      for (const Member &M : T.Members)
        paintMember(M, At);
    else if (!T.Members.empty())
      paintMember(*std::ranges::max_element(T.Members, {}, Bits), At);
  }

  void paint(const AbiType &T, uint64_t At) {
    if (T.Is == AbiType::Record) {
      paintRecord(T, At);
    } else if (T.Element) {
      uint64_t Count = T.Is == AbiType::Complex  ? 2
                       : T.Is == AbiType::Atomic ? 1
                                                 : T.Count;
      for (uint64_t I : seq(Count))
        paint(*T.Element, At + I * T.Element->Size);
    } else if (T.isFloatingPoint()) {
      paintFloat(T, At);
    } else if (T.Is == AbiType::Bool) {
      Out.Bytes[At] = 1;
      Out.Mask[At] = 0xff;
    } else if (T.Is == AbiType::BitInt) {
      // Not negative, so that zeros are the right extension.
      uint64_t Sign = 8 * At + T.Count - 1;
      paintBits(8 * At, T.Count);
      Out.Bytes[Sign / 8] &= ~(T.Signed << Sign % 8);
    } else {
      paintBits(8 * At, 8 * T.Size);
    }
  }
};

} // namespace

Sample makeSample(const AbiType &T, unsigned Slot) {
  Sample Out{std::vector<uint8_t>(T.Size), std::vector<uint8_t>(T.Size)};
  Painter{Out, Slot}.paint(T, 0);
  return Out;
}

} // namespace abismith
