#include "lowering/abi/Type.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace abismith {

bool Member::isEmpty() const {
  if (Is == UnnamedBitField)
    return true;
  if (isBase())
    return Type->IsEmpty;
  const AbiType *Inner = Type;
  for (; Inner->Is == AbiType::Array; Inner = Inner->Element)
    if (Inner->Count == 0)
      return true;
  // A field of an empty C++ class has a byte to itself, unless it may overlap.
  return Inner->IsEmpty && (!Inner->has(AbiType::CXX) ||
                            (Is == OverlappingField && Inner == Type));
}

static Error tooDeep() {
  return createStringError("a type is nested more than %u levels deep",
                           MaxTypeDepth);
}

static Error tooLarge() {
  return createStringError("a type is larger than 2^48 bytes");
}

static bool isComplete(const AbiType *T) {
  return T && T->Is != AbiType::Void && T->Is != AbiType::Opaque;
}

static bool isArithmetic(const AbiType *T) {
  return T && T->Is >= AbiType::Bool && T->Is <= AbiType::Quad;
}

/// The fewest bits that an element of type \p T takes in a vector.
static uint64_t getLaneBits(const AbiType &T) {
  if (T.Is == AbiType::BitInt)
    return T.Count;
  return T.Is == AbiType::Bool ? 1 : T.Is == AbiType::X87 ? 80 : T.Size * 8;
}

static bool isPossible(const AbiType &T) {
  switch (T.Is) {
  case AbiType::Void:
  case AbiType::Opaque:
    return T.Size == 0;
  case AbiType::Integer:
    return isPowerOf2_64(T.Size) && T.Size <= 16;
  case AbiType::BitInt:
    return T.Count != 0 && T.Count <= T.Size * 8 &&
           T.Size <= IntegerType::MAX_INT_BITS / 8;
  case AbiType::Vector:
    return (isArithmetic(T.Element) ||
            (T.Element && T.Element->Is == AbiType::Pointer)) &&
           isPowerOf2_64(T.Size) && T.Count != 0 && isUInt<32>(T.Count) &&
           T.Count * getLaneBits(*T.Element) <= T.Size * 8;
  case AbiType::Complex:
    return isArithmetic(T.Element) && T.Size == 2 * T.Element->Size;
  case AbiType::Array:
    return isComplete(T.Element) &&
           SaturatingMultiply(T.Count, T.Element->Size) <= T.Size;
  case AbiType::Atomic:
    return isComplete(T.Element) && T.Element->Size <= T.Size;
  case AbiType::Record:
    return all_of(T.Members, [&](const Member &M) {
      if (!isComplete(M.Type) || M.BitOffset > T.Size * 8)
        return false;
      // Part of a base, or of a field that may overlap, can lie outside.
      uint64_t Bits = M.Is == Member::Field ? M.Type->Size * 8 : M.BitWidth;
      return Bits <= T.Size * 8 - M.BitOffset;
    });
  default:
    return isPowerOf2_64(T.Size) && T.Size <= 16;
  }
}

static unsigned hashOf(const AbiType &T) {
  hash_code Hash = hash_combine(T.Is, T.Size, T.Alignment.value(), T.Signed,
                                T.Count, T.Element, T.Flags);
  for (const Member &M : T.Members)
    Hash = hash_combine(Hash, M.Is, M.Type, M.BitOffset, M.BitWidth);
  // DenseMap reserves the two largest keys.
  return static_cast<unsigned>(Hash) >> 1;
}

Expected<const AbiType *> TypeContext::get(AbiType T) {
  if (T.Size > MaxTypeSize)
    return tooLarge();
  if (!isPossible(T) || T.Alignment.value() > (uint64_t(1) << 32))
    return createStringError("a type's size does not fit its kind or parts");

  T.Depth = T.Element ? T.Element->Depth + 1 : 0;
  for (const Member &M : T.Members)
    T.Depth = std::max(T.Depth, M.Type->Depth + 1);
  if (T.Depth > MaxTypeDepth)
    return tooDeep();
  T.IsEmpty = T.Is == AbiType::Record && !T.has(AbiType::Flexible) &&
              all_of(T.Members, [](const Member &M) { return M.isEmpty(); });
  T.Character &= T.Is == AbiType::Integer && T.Size == 4;
  if (T.NaturalAlignment == T.Alignment)
    T.NaturalAlignment.reset();

  auto &Bucket = ByHash[hashOf(T)];
  for (const AbiType *Known : Bucket)
    if (*Known == T)
      return Known;
  return Bucket.emplace_back(&Types.emplace_back(std::move(T)));
}

static AbiType::Kind getBareKind(Type *IR) {
  if (IR->isScalableTy())
    return AbiType::Opaque;
  switch (IR->getTypeID()) {
  case Type::VoidTyID:
    return AbiType::Void;
  case Type::IntegerTyID:
    if (IR->isIntegerTy(1))
      return AbiType::Bool;
    return is_contained({8U, 16U, 32U, 64U, 128U}, IR->getIntegerBitWidth())
               ? AbiType::Integer
               : AbiType::BitInt;
  case Type::HalfTyID:
    return AbiType::Half;
  case Type::BFloatTyID:
    return AbiType::BFloat;
  case Type::FloatTyID:
    return AbiType::Float;
  case Type::DoubleTyID:
    return AbiType::Double;
  case Type::X86_FP80TyID:
    return AbiType::X87;
  case Type::FP128TyID:
    return AbiType::Quad;
  case Type::PointerTyID:
    return AbiType::Pointer;
  case Type::FixedVectorTyID:
    return AbiType::Vector;
  case Type::ArrayTyID:
    return AbiType::Array;
  case Type::StructTyID:
    return AbiType::Record;
  default:
    return AbiType::Opaque;
  }
}

Expected<const AbiType *> TypeContext::get(Type *IR, const DataLayout &Layout) {
  Expected<const AbiType *> T = getBare(IR, Layout, 0);
  if (!T || (*T)->Is != AbiType::Array)
    return T;
  return get({.Is = AbiType::Record,
              .Size = (*T)->Size,
              .Alignment = (*T)->Alignment,
              .Members = {{Member::Field, *T}}});
}

Expected<const AbiType *>
TypeContext::getBare(Type *IR, const DataLayout &Layout, unsigned Depth) {
  if (const AbiType *Known = Bare.lookup(IR))
    return Known;
  if (Depth > MaxTypeDepth)
    return tooDeep();

  // The parts come first: LLVM's own queries recurse and multiply unchecked.
  SmallVector<const AbiType *> Parts;
  if (IR->isAggregateType() || IR->isVectorTy())
    for (Type *Part : IR->subtypes())
      if (Error E =
              getBare(Part, Layout, Depth + 1).moveInto(Parts.emplace_back()))
        return E;

  AbiType T{.Is = getBareKind(IR)};
  if (T.Is == AbiType::Void || T.Is == AbiType::Opaque)
    return Bare[IR] = cantFail(get(T));
  if (!IR->isSized() || !all_of(Parts, isComplete))
    return createStringError("an aggregate has no C layout");
  if (IR->isArrayTy() && SaturatingMultiply(IR->getArrayNumElements(),
                                            Parts[0]->Size) > MaxTypeSize)
    return tooLarge();

  T.Size = Layout.getTypeAllocSize(IR);
  T.Alignment = Layout.getABITypeAlign(IR);
  T.Signed = T.Is == AbiType::Integer || T.Is == AbiType::BitInt;
  if (T.Is == AbiType::BitInt) {
    T.Count = IR->getIntegerBitWidth();
  } else if (auto *Vector = dyn_cast<FixedVectorType>(IR)) {
    T.Count = Vector->getNumElements();
    T.Element = Parts[0];
  } else if (IR->isArrayTy()) {
    T.Count = IR->getArrayNumElements();
    T.Element = Parts[0];
  } else if (auto *Struct = dyn_cast<StructType>(IR)) {
    const StructLayout *Fields = Layout.getStructLayout(Struct);
    for (auto [I, Part] : enumerate(Parts))
      T.Members.push_back(
          {Member::Field, Part, Fields->getElementOffsetInBits(I)});
  }

  Expected<const AbiType *> Result = get(std::move(T));
  if (Result)
    Bare[IR] = *Result;
  return Result;
}

} // namespace abismith
