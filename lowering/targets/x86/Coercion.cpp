#include "lowering/targets/x86/Coercion.h"

#include "lowering/abi/Layout.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace abismith::x86 {

/// The only thing in \p T that is not empty, if it fills \p T; otherwise null.
static const AbiType *getSoleScalar(const AbiType &T) {
  if (T.Is == AbiType::Array)
    return T.Count == 1 ? getSoleScalar(*T.Element) : nullptr;
  if (T.Is != AbiType::Record)
    return &T;
  auto Filled = make_filter_range(T.Members,
                                  [](const Member &M) { return !M.isEmpty(); });
  if (!hasSingleElement(Filled) || Filled.begin()->Type->Size != T.Size)
    return nullptr;
  return getSoleScalar(*Filled.begin()->Type);
}

namespace {

class Coercer {
public:
  Coercer(ValueType Value, const DataLayout &Layout)
      : Value(Value), Layout(Layout), Context(Value.IR->getContext()) {}

  /// The type for the eightbyte at \p Offset.
  Type *getEightbyte(Class C, uint64_t Offset) {
    return C == Class::Integer ? getInteger(Offset) : getSSE(Offset);
  }

  /// The type for a whole vector register.
  Type *getVector() const {
    // Departure: a packed union leaves behind what fills no whole word.
    unsigned Words = Value.Abi->Size / 8;
    const AbiType *Sole = getSoleScalar(*Value.Abi);
    if (!Sole || Value.Abi->Is == AbiType::Array)
      return FixedVectorType::get(Type::getDoubleTy(Context), Words);
    Type *Own = Sole == Value.Abi ? Value.IR : getScalarType(*Sole, Context);
    if (Own->getScalarType()->isIntegerTy(128))
      return FixedVectorType::get(Type::getInt64Ty(Context), Words);
    return Own;
  }

private:
  /// The scalar of the LLVM type that starts at \p Offset, or null. Padding
  /// after an array, even one of no elements, reads as more of them to clang.
  /// It also takes an `i128` that started earlier.
  Type *getScalarAt(uint64_t Offset) const {
    Type *T = Value.IR;
    while (T->isAggregateType()) {
      if (auto *Struct = dyn_cast<StructType>(T)) {
        if (Struct->getNumElements() == 0)
          return nullptr;
        const StructLayout *Fields = Layout.getStructLayout(Struct);
        unsigned Index = Fields->getElementContainingOffset(Offset);
        Offset -= Fields->getElementOffset(Index);
        T = Struct->getElementType(Index);
      } else {
        T = T->getArrayElementType();
        if (Layout.getTypeAllocSize(T).isZero())
          return nullptr;
        Offset %= Layout.getTypeAllocSize(T);
      }
    }
    return Offset == 0 || T->isIntegerTy(128) ? T : nullptr;
  }

  Type *getFloatAt(uint64_t Offset) const {
    Type *T = Offset < Value.Abi->Size ? getScalarAt(Offset) : nullptr;
    return T && T->isFloatingPointTy() ? T : nullptr;
  }

  /// Whether a member of \p T overlaps its bits `[Begin, End)`. A bit-field
  /// counts with the whole width of its declared type.
  bool hasData(const AbiType &T, uint64_t Begin, uint64_t End) {
    if (Begin >= T.Size * 8)
      return false;
    if (T.Is != AbiType::Array && T.Is != AbiType::Record)
      return true;
    // The search ends at the first data, so a repeated question found none.
    if (!Asked.insert({&T, Begin, End}).second)
      return false;
    auto PartHasData = [&](const AbiType &Part, uint64_t At) {
      return At < End && hasData(Part, Begin - std::min(Begin, At), End - At);
    };
    if (T.Is == AbiType::Record)
      return any_of(T.Members, [&](const Member &M) {
        return PartHasData(*M.Type, M.BitOffset);
      });
    uint64_t Stride = T.Element->Size * 8;
    for (uint64_t I = 0; Stride && I != T.Count && I * Stride < End; ++I)
      if (PartHasData(*T.Element, I * Stride))
        return true;
    return false;
  }

  /// The field at \p Offset, if it is alone in its eightbyte or is an `i128`;
  /// otherwise an integer over all that is left of the eightbyte.
  Type *getInteger(uint64_t Offset) {
    Type *First = getScalarAt(Offset);
    if (First && First->isIntOrPtrTy()) {
      uint64_t Bits = Layout.getTypeSizeInBits(First);
      if (Bits == 64 || Bits == 128)
        return First;
      Asked.clear();
      if (is_contained({8U, 16U, 32U}, Bits) &&
          !hasData(*Value.Abi, Offset * 8 + Bits, Offset * 8 + 64))
        return First;
    }
    uint64_t Left = Value.Abi->Size - std::min(Offset, Value.Abi->Size);
    return Type::getIntNTy(Context, std::clamp<uint64_t>(Left, 1, 8) * 8);
  }

  /// The floats that the LLVM type has in the eightbyte, or else `double`.
  /// Departure: for a union, the LLVM type shows only one member, and bytes
  /// that just the others use may be left behind.
  Type *getSSE(uint64_t Offset) const {
    Type *Double = Type::getDoubleTy(Context);
    Type *First = getFloatAt(Offset);
    if (!First || First->isDoubleTy())
      return Double;
    Type *Upper = getFloatAt(Offset + 4);
    if (!First->is16bitFPTy()) {
      Type *Next = getFloatAt(Offset + Layout.getTypeAllocSize(First));
      if (!Next)
        return First;
      if (First->isFloatTy() && Next->isFloatTy())
        return FixedVectorType::get(First, 2);
      return Next->is16bitFPTy() ? getFourHalves() : Double;
    }
    Type *Next = getFloatAt(Offset + 2);
    if (!Next && !Upper)
      return First;
    if (!(Next ? Next : Upper)->is16bitFPTy())
      return getFourHalves();
    return FixedVectorType::get(First, Upper ? 4 : 2);
  }

  Type *getFourHalves() const {
    return FixedVectorType::get(Type::getHalfTy(Context), 4);
  }

  ValueType Value;
  const DataLayout &Layout;
  LLVMContext &Context;
  SmallDenseSet<std::tuple<const AbiType *, uint64_t, uint64_t>, 8> Asked;
};

} // namespace

Passing coerce(ValueType Value, Eightbytes Classes, const DataLayout &Layout) {
  LLVMContext &Context = Value.IR->getContext();
  Coercer Types(Value, Layout);
  if (Classes == Eightbytes{})
    return Passing::ignore();
  // Departure: a long double whose upper half overlays an integer comes back as
  // two integers.
  if (Classes.Low == Class::X87 && Classes.High == Class::Integer)
    return Passing::direct(StructType::get(
        Type::getInt64Ty(Context), Types.getEightbyte(Classes.High, 8)));
  if (Classes.Low == Class::X87)
    return Passing::direct(Type::getX86_FP80Ty(Context));
  if (Classes.Low == Class::ComplexX87)
    return Passing::direct(StructType::get(Type::getX86_FP80Ty(Context),
                                           Type::getX86_FP80Ty(Context)));
  if (Classes.High == Class::SSEUp)
    return Passing::direct(Types.getVector());
  if (Classes.Low == Class::None)
    return Passing::direct(Types.getEightbyte(Classes.High, 8), 8);

  Type *Low = Types.getEightbyte(Classes.Low, 0);
  if (Classes.High == Class::None || Low->isIntegerTy(128))
    return Passing::direct(Low);

  // A narrow low part is widened, unless alignment puts the high part at 8.
  Type *High = Types.getEightbyte(Classes.High, 8);
  if (alignTo(Layout.getTypeAllocSize(Low), Layout.getABITypeAlign(High)) != 8)
    Low = Low->isHalfTy() || Low->isFloatTy() ? Type::getDoubleTy(Context)
                                              : Type::getInt64Ty(Context);
  return Passing::direct(StructType::get(Low, High));
}

} // namespace abismith::x86
