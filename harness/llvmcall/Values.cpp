#include "harness/llvmcall/Values.h"

#include "lowering/llvmcall/Declarations.h"
#include "oracle/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace abismith {

static constexpr uint64_t MaxParts = 1 << 16;
static constexpr unsigned MaxIntegerBits = 1 << 12;

static uint64_t countElements(Type *T) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return Vector->getNumElements();
  return T->isArrayTy() ? T->getArrayNumElements() : T->getStructNumElements();
}

static Type *getElement(Type *T, uint64_t Index) {
  return GetElementPtrInst::getTypeAtIndex(T, Index);
}

static bool isScalar(Type *T) {
  return T->isIntOrPtrTy() || T->isFloatingPointTy();
}

static bool isPrintable(Type *T, uint64_t &Parts) {
  if (++Parts > MaxParts)
    return false;
  if (isScalar(T))
    return T->getScalarSizeInBits() <= MaxIntegerBits;
  return (T->isAggregateType() || isa<FixedVectorType>(T)) &&
         all_of(seq(countElements(T)), [&](uint64_t I) {
           return isPrintable(getElement(T, I), Parts);
         });
}

Error checkPrintable(Type *T) {
  if (uint64_t Parts = 0; T->isSized() && isPrintable(T, Parts))
    return Error::success();
  return inputError("a value of type {0} cannot be written on the command "
                    "line, which takes up to {1} numbers of up to {2} bits",
                    spellInUse(*T), MaxParts, MaxIntegerBits);
}

/// It may be written as signed or as unsigned.
static Constant *parseInteger(StringRef Word, Type *T) {
  unsigned Bits = T->getIntegerBitWidth();
  if (Bits == 1 && (Word == "true" || Word == "false"))
    return ConstantInt::getBool(T, Word == "true");
  bool Negative = Word.consume_front("-");
  unsigned Radix = Word.consume_front("0x") ? 16 : 10;
  APInt Number;
  if (Word.getAsInteger(Radix, Number) || Number.getActiveBits() > Bits)
    return nullptr;
  Number = Number.zextOrTrunc(Bits);
  if (Negative && Number.ugt(APInt::getSignMask(Bits)))
    return nullptr;
  return ConstantInt::get(T, Negative ? -Number : Number);
}

static Constant *parseScalar(StringRef Word, Type *T) {
  if (T->isPointerTy())
    return Word == "null" ? Constant::getNullValue(T) : nullptr;
  if (T->isIntegerTy())
    return parseInteger(Word, T);
  APFloat Number(T->getFltSemantics());
  auto Status = Number.convertFromString(Word, APFloat::rmNearestTiesToEven);
  return errorToBool(Status.takeError()) ? nullptr : ConstantFP::get(T, Number);
}

static Expected<Constant *> takeValue(ArrayRef<StringRef> &Words, Type *T) {
  if (isScalar(T)) {
    if (Words.empty())
      return inputError("too few numbers");
    StringRef Word = Words.consume_front();
    if (Constant *Scalar = parseScalar(Word, T))
      return Scalar;
    return inputError("'{0}' is not a value of type {1}", Word, *T);
  }
  std::vector<Constant *> Elements(countElements(T));
  for (auto [Index, Element] : enumerate(Elements))
    if (Error Bad = takeValue(Words, getElement(T, Index)).moveInto(Element))
      return Bad;
  if (auto *Struct = dyn_cast<StructType>(T))
    return ConstantStruct::get(Struct, Elements);
  if (auto *Array = dyn_cast<ArrayType>(T))
    return ConstantArray::get(Array, Elements);
  return ConstantVector::get(Elements);
}

Expected<Constant *> parseValue(StringRef Text, Type *T) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words, "[]{}<>, \t\r\n");
  ArrayRef<StringRef> Rest = Words;
  Expected<Constant *> Value = takeValue(Rest, T);
  if (Value && !Rest.empty())
    return inputError("too many numbers");
  return Value;
}

static void printFloat(raw_ostream &OS, const APFloat &Number) {
  // Enough for fp128. Whole numbers of up to 15 places get no exponent.
  constexpr unsigned MaxDigits = 36, MaxPlaces = 15;
  bool IsWhole = Number.isInteger() && ilogb(Number) < 50;
  SmallString<32> Text;
  for (unsigned Digits = IsWhole ? MaxDigits : 1; Digits <= MaxDigits;
       ++Digits) {
    Text.clear();
    Number.toString(Text, Digits, IsWhole ? MaxPlaces : 3);
    if (!Number.isFinite() || APFloat(Number.getSemantics(), Text) == Number)
      break;
  }
  OS << Text;
}

static void printScalar(raw_ostream &OS, Type *T, const APInt &Bits,
                        bool Signed) {
  if (T->isFloatingPointTy())
    printFloat(OS, APFloat(T->getFltSemantics(), Bits));
  else if (T->isIntegerTy(1))
    OS << toStringRef(Bits.isOne());
  else if (T->isPointerTy())
    OS << (Bits.isZero() ? "null" : toString(Bits, 16, false, true));
  else
    Bits.print(OS, Signed);
}

void printValue(raw_ostream &OS, Type *T, const uint8_t *Bytes,
                const DataLayout &Layout, bool Signed) {
  if (T->isAggregateType()) {
    auto *Struct = dyn_cast<StructType>(T);
    OS << (Struct ? '{' : '[');
    interleaveComma(seq(countElements(T)), OS, [&](uint64_t I) {
      Type *Element = getElement(T, I);
      uint64_t Offset =
          Struct ? Layout.getStructLayout(Struct)->getElementOffset(I)
                 : I * Layout.getTypeAllocSize(Element);
      printValue(OS, Element, Bytes + Offset, Layout, Signed);
    });
    OS << (Struct ? '}' : ']');
    return;
  }
  unsigned Size = Layout.getTypeStoreSize(T);
  APInt Bits(8 * Size, 0);
  LoadIntFromMemory(Bits, Bytes, Size);
  Type *Lane = T->getScalarType();
  unsigned Width = Layout.getTypeSizeInBits(Lane);
  if (T == Lane)
    return printScalar(OS, T, Bits.trunc(Width), Signed);
  OS << '<';
  interleaveComma(seq(countElements(T)), OS, [&](uint64_t I) {
    printScalar(OS, Lane, Bits.extractBits(Width, I * Width), Signed);
  });
  OS << '>';
}

} // namespace abismith
