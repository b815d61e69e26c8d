#include "lowering/rewrite/Memory.h"

#include "lowering/abi/Layout.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace abismith {

MemoryBuilder::MemoryBuilder(Function &F)
    : IRBuilder(F.getContext()), Layout(F.getDataLayout()),
      Entry(F.getEntryBlock()) {}

Home MemoryBuilder::createSlot(Type *T, Align AtLeast) {
  Align Alignment = std::max(AtLeast, Layout.getABITypeAlign(T));
  auto *Slot = new AllocaInst(T, Layout.getAllocaAddrSpace(), nullptr,
                              Alignment, "slot", Entry.begin());
  return {Slot, Alignment, Layout.getTypeAllocSize(T), Home::Owned};
}

Home MemoryBuilder::createSlot(ValueType Value) {
  return createSlot(getMemoryType(Value, Layout), Value.Abi->Alignment);
}

Home MemoryBuilder::getPart(const Home &Whole, uint64_t Offset, uint64_t Size) {
  Offset = std::min(Offset, Whole.Size);
  Value *Pointer =
      Offset ? CreateConstInBoundsGEP1_64(getInt8Ty(), Whole.Pointer, Offset)
             : Whole.Pointer;
  return {Pointer, commonAlignment(Whole.Alignment, Offset),
          std::min(Size, Whole.Size - Offset), Whole.Is};
}

CallInst *MemoryBuilder::copy(const Home &To, const Home &From, bool IsVolatile,
                              bool MayOverlap) {
  return CreateMemTransferInst(
      MayOverlap ? Intrinsic::memmove : Intrinsic::memcpy, To.Pointer,
      To.Alignment, From.Pointer, From.Alignment,
      getInt64(std::min(To.Size, From.Size)), IsVolatile);
}

Value *MemoryBuilder::read(const Home &From, Piece What) {
  uint64_t Size = Layout.getTypeStoreSize(What.Type);
  if (What.Offset >= From.Size)
    return Constant::getNullValue(What.Type);
  if (What.Type->isAggregateType() && What.Offset + Size > From.Size) {
    Value *Whole = PoisonValue::get(What.Type);
    forEachElement(What.Type, Layout, [&](unsigned I, Piece Element) {
      Element.Offset += What.Offset;
      Whole = CreateInsertValue(Whole, read(From, Element), I);
    });
    return Whole;
  }

  Home Part = getPart(From, What.Offset, Size);
  if (Part.Size == Size)
    return CreateAlignedLoad(What.Type, Part.Pointer, Part.Alignment);
  Value *Bits =
      CreateAlignedLoad(getIntNTy(Part.Size * 8), Part.Pointer, Part.Alignment);
  Bits = CreateZExt(Bits, getIntNTy(Layout.getTypeSizeInBits(What.Type)));
  if (!What.Type->isPtrOrPtrVectorTy())
    return CreateBitCast(Bits, What.Type);
  return CreateIntToPtr(CreateBitCast(Bits, Layout.getIntPtrType(What.Type)),
                        What.Type);
}

void MemoryBuilder::write(const Home &To, Value *V, uint64_t Offset,
                          bool IsVolatile) {
  Type *T = V->getType();
  if (Offset >= To.Size)
    return;
  if (T->isAggregateType()) {
    forEachElement(T, Layout, [&](unsigned I, Piece Element) {
      write(To, CreateExtractValue(V, I), Offset + Element.Offset, IsVolatile);
    });
    return;
  }

  uint64_t Size = Layout.getTypeStoreSize(T);
  Home Part = getPart(To, Offset, Size);
  if (Part.Size != Size) {
    if (T->isPtrOrPtrVectorTy())
      V = CreatePtrToInt(V, Layout.getIntPtrType(T));
    V = CreateTrunc(CreateBitCast(V, getIntNTy(Layout.getTypeSizeInBits(T))),
                    getIntNTy(Part.Size * 8));
  }
  CreateAlignedStore(V, Part.Pointer, Part.Alignment, IsVolatile);
}

} // namespace abismith
