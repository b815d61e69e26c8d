#include "lowering/targets/x86/Eightbytes.h"

using namespace llvm;

namespace abismith::x86 {

constexpr Eightbytes InMemory = {Class::Memory, Class::Memory};

/// Gives class \p C to each eightbyte that some of the given bits lie in.
static Eightbytes covering(Class C, uint64_t BitOffset, uint64_t Bits) {
  return {BitOffset < 64 ? C : Class::None,
          BitOffset + Bits > 64 ? C : Class::None};
}

/// Step 4: the class of an eightbyte that two fields share.
static Class merge(Class A, Class B) {
  if (A == B || B == Class::None) // (a), (b)
    return A;
  if (A == Class::None)
    return B;
  auto Either = [&](Class C) { return A == C || B == C; };
  if (Either(Class::Memory)) // (c)
    return Class::Memory;
  if (Either(Class::Integer)) // (d)
    return Class::Integer;
  if (Either(Class::X87) || Either(Class::X87Up) || Either(Class::ComplexX87))
    return Class::Memory; // (e)
  return Class::SSE;      // (f)
}

static Eightbytes merge(Eightbytes A, Eightbytes B) {
  return {merge(A.Low, B.Low), merge(A.High, B.High)};
}

/// Step 5: the post merger cleanup.
static Eightbytes cleanUp(Eightbytes E, uint64_t Size) {
  if (E.count(Class::Memory)) // (a)
    return InMemory;
  if (E.High == Class::X87Up && E.Low != Class::X87) // (b)
    return InMemory;
  if (Size > 16 && E != Eightbytes{Class::SSE, Class::SSEUp}) // (c)
    return InMemory;
  if (E.High == Class::SSEUp && E.Low != Class::SSE) // (d)
    E.High = Class::SSE;
  return E;
}

static bool isMisaligned(const AbiType &T, uint64_t BitOffset) {
  return BitOffset % (T.Alignment.value() * 8) != 0;
}

bool hasInt128Elements(const AbiType &Vector) {
  return Vector.Element->Is == AbiType::Integer && Vector.Element->Size == 16;
}

namespace {

/// Each method classifies a type that starts `At` bits into the value.
class Classifier {
public:
  Classifier(unsigned VectorBytes, bool IsNamed)
      : VectorBytes(VectorBytes), IsNamed(IsNamed) {}

  Eightbytes classify(const AbiType &T, uint64_t At) {
    switch (T.Is) {
    case AbiType::Void:
    case AbiType::Opaque:
      return {};
    case AbiType::Bool:
    case AbiType::Integer:
    case AbiType::BitInt:
    case AbiType::Pointer:
    case AbiType::DataMemberPointer:
    case AbiType::MethodPointer:
      return T.Size > 16 ? InMemory : covering(Class::Integer, At, T.Size * 8);
    case AbiType::Half:
    case AbiType::BFloat:
    case AbiType::Float:
    case AbiType::Double:
      return covering(Class::SSE, At, T.Size * 8);
    case AbiType::Quad:
      return {Class::SSE, Class::SSEUp};
    case AbiType::X87:
      return {Class::X87, Class::X87Up};
    case AbiType::Atomic:
    case AbiType::NullPointer:
      // Departure: the psABI classifies these by their representation.
      return InMemory;
    case AbiType::Vector:
      return classifyVector(T, At);
    case AbiType::Complex:
      return classifyComplex(T, At);
    case AbiType::Array:
    case AbiType::Record:
      return classifyAggregate(T, At);
    }
    llvm_unreachable("every kind is handled");
  }

private:
  Eightbytes classifyVector(const AbiType &T, uint64_t At) const {
    // The psABI starts at __m64. Below it, and for one double, GCC is the rule.
    if (T.Size < 8)
      return covering(Class::Integer, At, T.Size * 8);
    if (T.Size == 8)
      return T.Element->Is == AbiType::Double ? InMemory
                                              : covering(Class::SSE, At, 64);
    // Section 3.5.7: wide vectors for an ellipsis go on the stack.
    if (T.Size > VectorBytes ||
        (T.Size > 16 && (!IsNamed || hasInt128Elements(T))))
      return InMemory;
    return {Class::SSE, Class::SSEUp};
  }

  static Eightbytes classifyComplex(const AbiType &T, uint64_t At) {
    if (T.Element->Is == AbiType::X87)
      return {Class::ComplexX87, Class::None};
    if (T.Size > 16)
      return InMemory;
    return covering(T.Element->isFloatingPoint() ? Class::SSE : Class::Integer,
                    At, T.Size * 8);
  }

  Eightbytes classifyAggregate(const AbiType &T, uint64_t At) {
    // Departure: a long array has no class, so it leaves a union's alone.
    if (T.Is == AbiType::Array && T.Size > 16 && T.Size <= 64 &&
        (T.Count != 1 || T.Size > VectorBytes))
      return isMisaligned(*T.Element, At) ? InMemory : Eightbytes{};
    // Steps 1 and 2. Only a vector register holds more than two eightbytes.
    // Departure: the psABI ignores a flexible array.
    if (T.Size > VectorBytes || T.has(AbiType::Pinned) ||
        T.has(AbiType::Flexible))
      return InMemory;

    if (auto Found = Known.find({&T, At}); Found != Known.end())
      return Found->second;
    Eightbytes Merged =
        T.Is == AbiType::Array ? mergeElements(T, At) : mergeMembers(T, At);
    return Known[{&T, At}] = cleanUp(Merged, T.Size);
  }

  Eightbytes mergeElements(const AbiType &T, uint64_t At) {
    const AbiType &Element = *T.Element;
    if (isMisaligned(Element, At))
      return InMemory;
    uint64_t Count = Element.Size ? T.Count : std::min<uint64_t>(T.Count, 1);
    Eightbytes Merged;
    for (uint64_t I = 0; I != Count; ++I)
      Merged = merge(Merged, classify(Element, At + I * Element.Size * 8));
    return Merged;
  }

  Eightbytes mergeMembers(const AbiType &T, uint64_t At) {
    Eightbytes Merged;
    for (const Member &M : T.Members) {
      // Departure: the psABI makes an unnamed bit-field INTEGER.
      if (M.Is == Member::UnnamedBitField)
        continue;
      // Departure: even an empty member keeps a wide vector out of a register.
      if (T.Size > 16 && !T.has(AbiType::Union) && M.Type->Size != T.Size)
        return InMemory;
      // Departure: a virtual base, which only an ignored trivial_abi lets in,
      // is taken to be at the start.
      uint64_t Offset = M.Is == Member::VirtualBase ? 0 : M.BitOffset;
      Merged = merge(Merged, classifyMember(M, At + Offset));
    }
    return Merged;
  }

  Eightbytes classifyMember(const Member &M, uint64_t At) {
    if (M.isBitField())
      return covering(Class::Integer, At, M.BitWidth);
    if (!M.isBase() && isMisaligned(*M.Type, At)) // Step 1
      return InMemory;
    return classify(*M.Type, At);
  }

  unsigned VectorBytes;
  bool IsNamed;
  SmallDenseMap<std::pair<const AbiType *, uint64_t>, Eightbytes, 8> Known;
};

} // namespace

Eightbytes classifyEightbytes(const AbiType &T, unsigned VectorBytes,
                              bool IsNamed) {
  return Classifier(VectorBytes, IsNamed).classify(T, 0);
}

} // namespace abismith::x86
