#include "lowering/rewrite/Aggregates.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace abismith {

static bool isAggregate(const Type *T) {
  return T->isAggregateType() && T->isSized() && !T->isScalableTy();
}

static bool joinsValues(const Value *V) {
  return isa<PHINode, SelectInst, InsertValueInst, ExtractValueInst,
             FreezeInst>(V);
}

/// Whether a first-class access of \p T is cheap and moves every byte, as one
/// of clang's pointers to member functions does.
static bool isExact(const Instruction &Access, Type *T) {
  auto *Struct = dyn_cast<StructType>(T);
  if (!Struct || !Struct->isLiteral() || Struct->getNumElements() > 2 ||
      Access.getMetadata(BytesMetadata))
    return false;
  const DataLayout &Layout = Access.getDataLayout();
  uint64_t Bits = 0;
  for (Type *Element : Struct->elements())
    Bits += Element->isAggregateType()
                ? 0
                : Layout.getTypeSizeInBits(Element).getFixedValue();
  return Bits == Layout.getTypeAllocSizeInBits(T);
}

static bool needsByteCopy(const StoreInst &Store) {
  Type *T = Store.getValueOperand()->getType();
  return isAggregate(T) && !isExact(Store, T);
}

Aggregates::Aggregates(const Job &Work) : Work(Work) {
  if (Work.Original)
    for (Argument &A : Work.Original->args())
      if (!Work.Own->keepsArgument(A.getArgNo()))
        add(&A);
  for (Instruction &I : instructions(*Work.F))
    addSeeds(I);
  spread();
  if (!empty())
    findClobbers();
}

void Aggregates::add(Value *V) {
  if (!isAggregate(V->getType()))
    return;
  bool IsOurs = isa<LoadInst>(V) || joinsValues(V);
  if (auto *A = dyn_cast<Argument>(V))
    IsOurs = Work.Original && !Work.Own->keepsArgument(A->getArgNo());
  else if (const Plan *P = Work.getPlan(V))
    IsOurs = !P->keepsResult();
  if (IsOurs && InMemory.insert(V).second)
    Worklist.push_back(V);
}

void Aggregates::addSeeds(Instruction &I) {
  if (Work.getPlan(&I) || (isa<ReturnInst>(I) && Work.Own)) {
    add(&I);
    for (Value *Operand : I.operands())
      add(Operand);
  } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
    if (needsByteCopy(*Store))
      add(Store->getValueOperand());
  } else if (isa<LoadInst>(I) && isAggregate(I.getType())) {
    // A load that only feeds lowered code is part of that code's coercion.
    bool IsCoercion =
        !I.use_empty() && all_of(I.users(), IsaPred<CallBase, ReturnInst>);
    if (!IsCoercion && !isExact(I, I.getType()))
      add(&I);
  }
}

void Aggregates::spread() {
  while (!Worklist.empty()) {
    Value *V = Worklist.pop_back_val();
    for (User *U : V->users())
      if (joinsValues(U))
        add(U);
    if (joinsValues(V))
      for (Value *Operand : cast<User>(V)->operands())
        add(Operand);
  }
}

/// False for an argument that is ignored, or passed as the loaded address.
static bool readsBytes(const Use &U, const Plan *Call) {
  if (!Call || !cast<CallBase>(U.getUser())->isArgOperand(&U))
    return true;
  Passing::Kind Is = Call->Classes.Arguments[U.getOperandNo()].Is;
  return Is != Passing::InPlace && Is != Passing::Ignore;
}

/// The alloca that \p I names as the only memory it writes, if there is one.
static const AllocaInst *getWrittenSlot(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple())
    return dyn_cast<AllocaInst>(Store->getPointerOperand());
  if (isa<MemIntrinsic, LifetimeIntrinsic>(I) && !I.isVolatile())
    return dyn_cast<AllocaInst>(I.getOperand(0));
  return nullptr;
}

/// Whether no other pointer can point into \p Slot.
static bool isUsedByNameOnly(const AllocaInst &Slot) {
  return all_of(Slot.users(), [&](const User *U) {
    const auto *Store = dyn_cast<StoreInst>(U);
    return Store ? Store->getValueOperand() != &Slot
                 : isa<LoadInst, MemIntrinsic, LifetimeIntrinsic>(U);
  });
}

void Aggregates::findClobbers() {
  // When each load ran and each private slot was last written. A write to any
  // other memory, or the start of a block, counts against every load.
  DenseMap<const Value *, unsigned> Times;
  DenseMap<const AllocaInst *, bool> IsPrivate;
  unsigned Now = 0, LastWrite = 0;
  auto WritesPrivately = [&](const AllocaInst &Slot) {
    auto [Entry, IsNew] = IsPrivate.try_emplace(&Slot);
    return IsNew ? Entry->second = isUsedByNameOnly(Slot) : Entry->second;
  };
  for (BasicBlock &Block : *Work.F) {
    LastWrite = ++Now;
    for (Instruction &I : Block) {
      const Plan *Call = Work.getPlan(&I);
      for (const Use &U : I.operands()) {
        const auto *Load = dyn_cast<LoadInst>(U);
        if (Load && Load->getType()->isAggregateType() && readsBytes(U, Call) &&
            Times.lookup(Load) <
                std::max(LastWrite, Times.lookup(Load->getPointerOperand())))
          Clobbered.insert(Load);
      }
      ++Now;
      // A call that writes nothing may still come to write its result.
      if (const AllocaInst *Slot = getWrittenSlot(I);
          Slot && WritesPrivately(*Slot))
        Times[Slot] = Now;
      else if (Call || I.mayWriteToMemory())
        LastWrite = Now;
      if (isa<LoadInst>(I) && I.getType()->isAggregateType())
        Times[&I] = Now;
    }
  }
}

bool Aggregates::isCopy(const StoreInst &Store) const {
  const Value *V = Store.getValueOperand();
  return isInMemory(V) ||
         (needsByteCopy(Store) &&
          (isa<Constant>(V) || Store.getMetadata(BytesMetadata)));
}

bool Aggregates::isClobbered(const LoadInst &Load) const {
  return Clobbered.contains(&Load);
}

} // namespace abismith
