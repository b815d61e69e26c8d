#include "oracle/lift/Coercion.h"

#include "lowering/ValueForm.h"
#include "lowering/abi/Layout.h"
#include "lowering/copies/CopyElimination.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"

using namespace llvm;

namespace abismith {

/// Clang keeps a copy to or from a temporary close to the temporary's use.
static constexpr unsigned MaxCopyDistance = 256;

static std::pair<Value *, int64_t> splitAddress(Value *Address,
                                                const DataLayout &Layout) {
  int64_t Offset = 0;
  while (auto *Step = dyn_cast<GEPOperator>(Address)) {
    APInt Bytes(Layout.getIndexTypeSizeInBits(Step->getType()), 0);
    if (!Step->accumulateConstantOffset(Layout, Bytes))
      break;
    Offset += Bytes.getSExtValue();
    Address = Step->getPointerOperand();
  }
  return {Address, Offset};
}

Object Object::whole(Value *Address, ValueType Type, Instruction &At) {
  auto [Root, Offset] = splitAddress(Address, At.getDataLayout());
  // Clang hands over a member of a packed record as if it were aligned.
  Align Alignment = Type.Abi->Alignment;
  if (!Type.Abi->has(AbiType::Pinned)) {
    if (auto *Slot = dyn_cast<AllocaInst>(Root))
      Alignment = std::min(Alignment, Slot->getAlign());
    Alignment = commonAlignment(Alignment, Offset);
  }
  return {Address, 0, Alignment, Type.Abi->Size, false, &At, {}};
}

/// The casts by which clang fits an integer or a pointer to another.
static bool isFittingCast(const Value *V) {
  return isa<ZExtInst, TruncInst, PtrToIntInst, IntToPtrInst>(V);
}

/// Notes that \p Access, a load or a store, is of the piece at \p Offset. Fails
/// if that does not agree with the pieces so far.
static bool addAccess(Object &Found, Instruction &Access, uint64_t Offset) {
  const DataLayout &Layout = Access.getDataLayout();
  auto [Root, Start] =
      splitAddress(getLoadStorePointerOperand(&Access), Layout);
  Start -= static_cast<int64_t>(Offset);
  if (!Found.At)
    Found = {.Root = Root,
             .Offset = Start,
             .Alignment =
                 commonAlignment(getLoadStoreAlignment(&Access), Offset),
             .At = &Access};
  Found.Bytes = std::max<uint64_t>(
      Found.Bytes, Offset + Layout.getTypeStoreSize(getLoadStoreType(&Access)));
  Found.IsVolatile |= Access.isVolatile();
  if (isa<StoreInst>(Access))
    Found.Writes.push_back(&Access);
  return Root == Found.Root && Start == Found.Offset && !Access.isAtomic() &&
         Access.getParent() == Found.At->getParent();
}

static bool comesSoonBefore(const Instruction *First, const Instruction *Then) {
  for (unsigned Left = MaxCopyDistance; First && First != Then && Left; --Left)
    First = First->getNextNode();
  return First == Then;
}

/// If \p Near is a slot with \p Accesses uses besides one `memcpy`, into it or
/// out of it, the object at the other end of that copy.
static Object followCopy(const Object &Near, size_t Accesses, bool IsSource) {
  auto *Slot = dyn_cast<AllocaInst>(Near.Root);
  if (!Slot || Slot->isUsedByMetadata() || Near.Offset > 0)
    return Near;
  MemCpyInst *Copy = nullptr;
  for (User *U : Slot->users()) {
    if (isa<MemCpyInst>(U) && !Copy)
      Copy = cast<MemCpyInst>(U);
    else if (!isa<LifetimeIntrinsic>(U) &&
             (Accesses-- == 0 || (isa<GEPOperator>(U) && !U->hasOneUse())))
      return Near;
  }
  if (!Copy || Copy->isVolatile() || !Copy->getLengthInBytes() ||
      (IsSource ? Copy->getRawDest() : Copy->getRawSource()) != Slot ||
      !(IsSource ? comesSoonBefore(Copy, Near.At)
                 : comesSoonBefore(Near.At, Copy)))
    return Near;

  // The slot holds the object from the first byte that travels.
  uint64_t Skipped = -Near.Offset;
  Object Far = Near;
  std::tie(Far.Root, Far.Offset) =
      splitAddress(IsSource ? Copy->getRawSource() : Copy->getRawDest(),
                   Copy->getDataLayout());
  Far.Offset += Near.Offset;
  Far.Alignment = commonAlignment(
      (IsSource ? Copy->getSourceAlign() : Copy->getDestAlign()).valueOrOne(),
      Skipped);
  Far.Bytes = Skipped + Copy->getLengthInBytes()->getZExtValue();
  Far.At = Copy;
  Far.Writes.push_back(Copy);
  return Far;
}

Object findOriginal(const Object &Temporary) {
  Object Original = followCopy(Temporary, 1, /*IsSource=*/true);
  return Original.Bytes == Temporary.Bytes ? Original : Temporary;
}

/// Looks through the slot that clang uses when the pieces overhang the object.
static std::optional<Object> finish(Object Found, const Coerced &Value,
                                    size_t Accesses, bool IsSource) {
  if (!Found.At)
    return std::nullopt;
  auto *Slot = dyn_cast<AllocaInst>(Found.Root);
  if (Slot && Slot->getAllocatedType() == Value.How.Coerced &&
      Value.How.Coerced != Value.Type.IR)
    Found = followCopy(Found, Accesses, IsSource);
  if (Found.Bytes > Value.Type.Abi->Size)
    return std::nullopt;
  return Found;
}

std::optional<Object> findSource(const Coerced &Outgoing) {
  Object Found;
  for (auto [Part, Given] : zip_equal(Outgoing.Pieces, Outgoing.Values)) {
    Value *V = Given;
    while (isFittingCast(V))
      V = cast<Instruction>(V)->getOperand(0);
    auto *Load = dyn_cast<LoadInst>(V);
    if (!Load || !Load->hasOneUse() || !addAccess(Found, *Load, Part.Offset))
      return std::nullopt;
  }
  return finish(Found, Outgoing, Outgoing.Pieces.size(), /*IsSource=*/true);
}

static bool addStores(Object &Found, Value *Part, uint64_t Offset) {
  if (!Part->getType()->isAggregateType() && !Part->hasOneUse())
    return false;
  return all_of(Part->users(), [&](User *U) {
    if (auto *Store = dyn_cast<StoreInst>(U))
      return Store->getValueOperand() == Part &&
             addAccess(Found, *Store, Offset);
    if (isFittingCast(U))
      return addStores(Found, U, Offset);
    auto *Field = dyn_cast<ExtractValueInst>(U);
    auto *Struct = dyn_cast<StructType>(Part->getType());
    if (!Field || !Struct || Field->getNumIndices() != 1)
      return false;
    const StructLayout *Fields = Field->getDataLayout().getStructLayout(Struct);
    return addStores(Found, Field,
                     Offset + Fields->getElementOffset(*Field->idx_begin()));
  });
}

std::optional<Object> findDestination(const Coerced &Incoming) {
  Object Found;
  for (auto [Part, Given] : zip_equal(Incoming.Pieces, Incoming.Values))
    if (!addStores(Found, Given, Part.Offset))
      return std::nullopt;
  return finish(Found, Incoming, Found.Writes.size(), /*IsSource=*/false);
}

static Value *getAddress(IRBuilderBase &Builder, Value *Root, int64_t Offset) {
  return Offset ? Builder.CreatePtrAdd(Root, Builder.getInt64(Offset)) : Root;
}

/// The type of a load or a store. A `_BitInt` fills its whole object.
static Type *getAccessType(ValueType Type) {
  if (Type.Abi->Is != AbiType::BitInt)
    return Type.IR;
  return IntegerType::get(Type.IR->getContext(), Type.Abi->Size * 8);
}

/// Keeps \p Access within the bytes that clang touched, unless the rest is
/// known to be the object's own, and removes what it stands for.
static void replaceAccesses(const Object &Found, ValueType Type,
                            Instruction &Access) {
  auto *Slot = dyn_cast<AllocaInst>(Found.Root);
  bool IsAlone = Slot && Slot->getAllocatedType() == Type.IR;
  if (Found.Bytes < Type.Abi->Size && Type.IR->isAggregateType() && !IsAlone)
    setAccessedBytes(Access, Found.Bytes);
  for (Instruction *Write : Found.Writes)
    discard(*Write);
}

Value *loadObject(const Object &From, ValueType Type) {
  IRBuilder<> Builder(From.At);
  LoadInst *Load = Builder.CreateAlignedLoad(
      getAccessType(Type), getAddress(Builder, From.Root, From.Offset),
      From.Alignment, From.IsVolatile);
  Value *Whole = Builder.CreateTrunc(Load, Type.IR);
  replaceAccesses(From, Type, *Load);
  return Whole;
}

StoreInst *storeObject(Value *Whole, const Object &To, ValueType Type) {
  IRBuilder<> Builder(To.At);
  Whole = Builder.CreateIntCast(Whole, getAccessType(Type), Type.Abi->Signed);
  StoreInst *Store =
      Builder.CreateAlignedStore(Whole, getAddress(Builder, To.Root, To.Offset),
                                 To.Alignment, To.IsVolatile);
  Store->setMetadata(InitMetadata, MDNode::get(Store->getContext(), {}));
  replaceAccesses(To, Type, *Store);
  return Store;
}

static AllocaInst *createSlot(Function &F, Type *Contents, Align Alignment,
                              const Twine &Name) {
  return new AllocaInst(Contents, F.getDataLayout().getAllocaAddrSpace(),
                        nullptr, Alignment, Name, F.getEntryBlock().begin());
}

AllocaInst *createSlot(Function &F, ValueType Type, const Twine &Name) {
  return createSlot(F, getMemoryType(Type, F.getDataLayout()),
                    Type.Abi->Alignment, Name);
}

/// A slot that holds both the object and its pieces.
static Object createSpill(const Coerced &Value, Instruction &At) {
  uint64_t Size = Value.Type.Abi->Size;
  for (const Piece &Part : Value.Pieces)
    Size = std::max<uint64_t>(
        Size, Part.Offset + At.getDataLayout().getTypeAllocSize(Part.Type));
  Type *Bytes = ArrayType::get(Type::getInt8Ty(At.getContext()), Size);
  return Object::whole(
      createSlot(*At.getFunction(), Bytes, Value.Type.Abi->Alignment, "spill"),
      Value.Type, At);
}

Value *gather(const Coerced &Outgoing, Instruction &User) {
  if (Outgoing.Pieces.empty())
    return PoisonValue::get(Outgoing.Type.IR);
  if (std::optional<Object> Source = findSource(Outgoing))
    return loadObject(*Source, Outgoing.Type);

  Object Spill = createSpill(Outgoing, User);
  IRBuilder<> Builder(&User);
  for (auto [Part, Given] : zip_equal(Outgoing.Pieces, Outgoing.Values))
    Builder.CreateAlignedStore(Given,
                               getAddress(Builder, Spill.Root, Part.Offset),
                               commonAlignment(Spill.Alignment, Part.Offset));
  return loadObject(Spill, Outgoing.Type);
}

void scatter(Value *Whole, const Coerced &Incoming, Instruction &First) {
  if (all_of(Incoming.Values, std::mem_fn(&Value::use_empty)))
    return;
  if (std::optional<Object> Destination = findDestination(Incoming)) {
    storeObject(Whole, *Destination, Incoming.Type);
    return;
  }
  if (Incoming.Values.front()->getType() == Whole->getType() &&
      Incoming.Values.size() == 1) {
    Incoming.Values.front()->replaceAllUsesWith(Whole);
    return;
  }

  Object Spill = createSpill(Incoming, First);
  storeObject(Whole, Spill, Incoming.Type);
  IRBuilder<> Builder(&First);
  for (auto [Part, Given] : zip_equal(Incoming.Pieces, Incoming.Values))
    Given->replaceAllUsesWith(Builder.CreateAlignedLoad(
        Part.Type, getAddress(Builder, Spill.Root, Part.Offset),
        commonAlignment(Spill.Alignment, Part.Offset)));
}

void discard(Instruction &I) {
  SmallVector<WeakVH, 4> Operands(I.op_begin(), I.op_end());
  I.eraseFromParent();
  for (Value *Operand : Operands) {
    auto *Used = dyn_cast_if_present<Instruction>(Operand);
    if (!Used || Used->isUsedByMetadata())
      continue;
    if (isa<AllocaInst>(Used) &&
        all_of(Used->users(), IsaPred<LifetimeIntrinsic>)) {
      for (User *Marker : make_early_inc_range(Used->users()))
        cast<Instruction>(Marker)->eraseFromParent();
      Used->eraseFromParent();
    } else if (Used->use_empty() &&
               isa<LoadInst, GetElementPtrInst, ExtractValueInst, CastInst>(
                   Used)) {
      discard(*Used);
    }
  }
}

} // namespace abismith
