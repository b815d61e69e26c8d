#include "lowering/abi/Layout.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace abismith {

void forEachElement(Type *Aggregate, const DataLayout &Layout,
                    function_ref<void(unsigned, Piece)> Visit) {
  if (Layout.getTypeAllocSize(Aggregate).isZero())
    return;
  if (auto *Struct = dyn_cast<StructType>(Aggregate)) {
    const StructLayout *Fields = Layout.getStructLayout(Struct);
    for (auto [I, Field] : enumerate(Struct->elements()))
      if (!Layout.getTypeAllocSize(Field).isZero())
        Visit(I, {Field, Fields->getElementOffset(I)});
    return;
  }
  Type *Element = Aggregate->getArrayElementType();
  for (uint64_t I = 0; I != Aggregate->getArrayNumElements(); ++I)
    Visit(I, {Element, I * Layout.getTypeAllocSize(Element)});
}

SmallVector<Piece, 4> getLeaves(Type *IR, uint64_t Offset,
                                const DataLayout &Layout) {
  if (!IR->isAggregateType())
    return {{IR, Offset}};
  SmallVector<Piece, 4> Leaves;
  forEachElement(IR, Layout, [&](unsigned, Piece Element) {
    Leaves.append(getLeaves(Element.Type, Offset + Element.Offset, Layout));
  });
  return Leaves;
}

Type *getScalarType(const AbiType &T, LLVMContext &Context) {
  switch (T.Is) {
  case AbiType::Bool:
    return Type::getInt1Ty(Context);
  case AbiType::BitInt:
    return Type::getIntNTy(Context, T.Count);
  case AbiType::Half:
    return Type::getHalfTy(Context);
  case AbiType::BFloat:
    return Type::getBFloatTy(Context);
  case AbiType::Float:
    return Type::getFloatTy(Context);
  case AbiType::Double:
    return Type::getDoubleTy(Context);
  case AbiType::X87:
    return Type::getX86_FP80Ty(Context);
  case AbiType::Quad:
    return Type::getFP128Ty(Context);
  case AbiType::Pointer:
  case AbiType::NullPointer:
    return PointerType::getUnqual(Context);
  case AbiType::Vector:
    return FixedVectorType::get(getScalarType(*T.Element, Context), T.Count);
  default:
    return Type::getIntNTy(Context, T.Size * 8);
  }
}

Type *getMemoryType(ValueType Value, const DataLayout &Layout) {
  LLVMContext &Context = Value.IR->getContext();
  if (auto *Vector = dyn_cast<FixedVectorType>(Value.IR);
      Vector && Vector->getElementType()->isIntegerTy(1))
    return Type::getIntNTy(Context, std::max(Vector->getNumElements(), 8U));
  if (!Value.IR->isIntegerTy())
    return Value.IR;
  if (Layout.getTypeAllocSize(Value.IR) != Value.Abi->Size)
    return ArrayType::get(Type::getInt8Ty(Context), Value.Abi->Size);
  return Type::getIntNTy(Context, Value.Abi->Size * 8);
}

bool isScalar(const AbiType &T) {
  switch (T.Is) {
  case AbiType::MethodPointer:
  case AbiType::Complex:
  case AbiType::Array:
  case AbiType::Record:
    return false;
  case AbiType::Atomic:
    // Clang looks through _Atomic to see how a value is evaluated, and a method
    // pointer is evaluated as a scalar.
    return isScalar(*T.Element) || T.Element->Is == AbiType::MethodPointer;
  default:
    return true;
  }
}

bool isPromotable(const AbiType &T) {
  return T.Is == AbiType::Bool || T.Character ||
         (T.Is == AbiType::Integer && T.Size < 4) ||
         (T.Is == AbiType::BitInt && T.Count < 32);
}

ValueType getPassedType(ValueType Argument) {
  if (!Argument.Abi->has(AbiType::Transparent) || Argument.Abi->Members.empty())
    return Argument;
  const AbiType *First = Argument.Abi->Members.front().Type;
  if (!isScalar(*First) || First->Is == AbiType::Atomic)
    return {First, Argument.IR};
  return {First, getScalarType(*First, Argument.IR->getContext())};
}

Passing passUnchanged(ValueType Value) {
  Passing How = Passing::direct(Value.IR);
  How.Flatten = Value.Abi->Is != AbiType::Opaque;
  return How;
}

Passing passByAddress(const AbiType &T) {
  return Passing::indirect(T.has(AbiType::Pinned) ? Passing::InPlace
                                                  : Passing::ByAddress,
                           T.Alignment);
}

} // namespace abismith
