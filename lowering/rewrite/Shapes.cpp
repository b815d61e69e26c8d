#include "lowering/rewrite/Shapes.h"

#include "lowering/copies/CopyElimination.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace abismith {

/// The most instructions that are repeated to have an address before a call.
constexpr unsigned MaxHoisted = 32;

/// The alignment that \p U claims of its pointer.
static Align getClaimedAlignment(const Use &U) {
  const auto *I = cast<Instruction>(U.getUser());
  if (const auto *Call = dyn_cast<CallBase>(I); Call && Call->isArgOperand(&U))
    return Call->getParamAlign(U.getOperandNo()).valueOrOne();
  return getLoadStorePointerOperand(I) == U ? getLoadStoreAlignment(I)
                                            : Align();
}

/// Whether \p U only reads or writes through its pointer.
static bool isAccess(const Use &U) {
  if (isa<StoreInst>(U.getUser()))
    return U.getOperandNo() == StoreInst::getPointerOperandIndex();
  return isa<LoadInst, MemIntrinsic, LifetimeIntrinsic>(U.getUser());
}

/// Whether a use of \p Slot may count on more than \p Alignment.
static bool countsOnMore(const AllocaInst &Slot, Align Alignment,
                         bool TrustUnseen) {
  SmallVector<const Value *> Pointers = {&Slot};
  while (!Pointers.empty()) {
    for (const Use &U : Pointers.pop_back_val()->uses()) {
      if (isa<GetElementPtrInst>(U.getUser()))
        Pointers.push_back(U.getUser());
      else if (getClaimedAlignment(U) > Alignment ||
               (!isAccess(U) && !TrustUnseen))
        return true;
    }
  }
  return false;
}

/// Whether memory that is passed as \p How can take the place of \p Slot.
static bool canReplace(const AllocaInst &Slot, ValueType Value,
                       const Passing &How) {
  const DataLayout &Layout = Slot.getDataLayout();
  if (!Slot.isStaticAlloca() || Slot.getAddressSpace() != 0 ||
      Slot.getAllocationSize(Layout) != TypeSize::getFixed(Value.Abi->Size))
    return false;
  Align Alignment = How.Alignment.valueOrOne();
  if (Slot.getAlign() <= Alignment)
    return true;
  // LLVM gives a struct's alloca more than the struct needs unless told not to.
  return Slot.getAlign() == Layout.getPrefTypeAlign(Slot.getAllocatedType()) &&
         !countsOnMore(Slot, Alignment, How.Is == Passing::InPlace);
}

template <typename Access> static bool isWholeAndPlain(const Access &I) {
  return I.isSimple() && !I.getMetadata(BytesMetadata);
}

/// The load that \p Return returns, if its memory still holds that value.
static LoadInst *getReturnedLoad(ReturnInst &Return) {
  auto *Load = dyn_cast<LoadInst>(Return.getReturnValue());
  if (!Load || !Load->hasOneUse() || !isWholeAndPlain(*Load) ||
      Load->getParent() != Return.getParent())
    return nullptr;
  for (Instruction &I : make_range(Load->getIterator(), Return.getIterator()))
    if (I.mayWriteToMemory() && !I.isLifetimeStartOrEnd())
      return nullptr;
  return Load;
}

static void findReturnSlot(const Plan &Own, ArrayRef<ReturnInst *> Returns,
                           Shapes &Found) {
  AllocaInst *Slot = nullptr;
  SmallVector<LoadInst *, 2> Loads;
  for (ReturnInst *Return : Returns) {
    LoadInst *Load = getReturnedLoad(*Return);
    auto *Next =
        Load ? dyn_cast<AllocaInst>(Load->getPointerOperand()) : nullptr;
    if (!Next || (Slot && Slot != Next))
      return;
    Slot = Next;
    Loads.push_back(Load);
  }
  if (Slot && canReplace(*Slot, Own.Sig.Result, Own.Classes.Result)) {
    Found.ReturnSlot = Slot;
    Found.ReturnLoads = std::move(Loads);
  }
}

/// Whether \p Later is in the block where the result of \p Call appears.
static bool isNear(const CallBase &Call, const Instruction &Later) {
  const auto *Invoke = dyn_cast<InvokeInst>(&Call);
  return Later.getParent() ==
         (Invoke ? Invoke->getNormalDest() : Call.getParent());
}

static void findForwarded(const Job &Work, ArrayRef<ReturnInst *> Returns,
                          Shapes &Found) {
  SmallVector<CallBase *, 2> Calls;
  for (ReturnInst *Return : Returns) {
    Value *Result = Return->getReturnValue();
    const Plan *P = Work.getPlan(Result);
    if (P && Result->hasOneUse() &&
        P->Classes.Result == Work.Own->Classes.Result)
      Calls.push_back(cast<CallBase>(Result));
  }
  // Two results cannot both wait in the one slot.
  for (CallBase *Call : Calls)
    if (Calls.size() == 1 || isNear(*Call, *Call->user_back()))
      Found.Forwarded.insert(Call);
}

static void findResultShapes(const Job &Work, Shapes &Found) {
  // No local outlives a musttail call, and an undefined result needs no writes.
  SmallVector<ReturnInst *, 2> Returns;
  for (BasicBlock &Block : *Work.F)
    if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
        Return && !Block.getTerminatingMustTailCall() &&
        !isa<UndefValue>(Return->getReturnValue()))
      Returns.push_back(Return);
  findReturnSlot(*Work.Own, Returns, Found);
  findForwarded(Work, Returns, Found);
}

static void findParameterStores(const Job &Work, Shapes &Found) {
  SmallPtrSet<const Value *, 16> Used = {Found.ReturnSlot};
  for (Instruction &I : Work.F->getEntryBlock()) {
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      auto *Parameter = dyn_cast<Argument>(Store->getValueOperand());
      auto *Slot = dyn_cast<AllocaInst>(Store->getPointerOperand());
      if (Parameter && Slot && Parameter->hasOneUse() && !Used.contains(Slot) &&
          isWholeAndPlain(*Store)) {
        unsigned N = Parameter->getArgNo();
        const Passing &How = Work.Own->Classes.Arguments[N];
        if (How.isIndirect() && Parameter->getType()->isAggregateType() &&
            canReplace(*Slot, Work.Own->Sig.Arguments[N], How))
          Found.ParameterStores[Parameter] = Store;
      }
    }
    if (!I.isLifetimeStartOrEnd())
      Used.insert_range(
          make_filter_range(I.operand_values(), IsaPred<AllocaInst>));
  }
}

/// Adds to \p Late what has to be repeated to have \p Address at \p Call.
static bool collectLate(Value *Address, const CallBase &Call,
                        const DominatorTree &Tree, unsigned &Budget,
                        SmallPtrSetImpl<Value *> &Late) {
  auto *I = dyn_cast<Instruction>(Address);
  if (!I || Tree.dominates(I, &Call))
    return true;
  Late.insert(I);
  if (auto *Slot = dyn_cast<AllocaInst>(I))
    return Slot->isStaticAlloca();
  if (Budget == 0 || !isa<GetElementPtrInst, CastInst, BinaryOperator>(I) ||
      !isSafeToSpeculativelyExecute(I))
    return false;
  --Budget;
  return all_of(I->operands(), [&](Value *Operand) {
    return collectLate(Operand, Call, Tree, Budget, Late);
  });
}

static void findDestinations(const Job &Work, Shapes &Found) {
  std::optional<DominatorTree> Tree;
  for (auto [Call, P] : Work.Calls) {
    if (P->Classes.Result.Is != Passing::InPlace)
      continue;
    Destination Where{getOnlyUser<StoreInst>(*Call)};
    if (!Where.Store || !Where.Store->getMetadata(InitMetadata))
      continue;
    const Instruction *Before = Where.Store->getPrevNode();
    Where.MayStartLate = Before ? Before != Call : !isNear(*Call, *Where.Store);
    if (!Tree)
      Tree.emplace(*Work.F);
    unsigned Budget = MaxHoisted;
    if (collectLate(Where.Store->getPointerOperand(), *Call, *Tree, Budget,
                    Where.Late))
      Found.Destinations[Call] = std::move(Where);
  }
}

Shapes findShapes(const Job &Work) {
  Shapes Found;
  if (Work.Own && Work.Own->Classes.Result.isIndirect() &&
      Work.Own->Sig.Result.IR->isAggregateType())
    findResultShapes(Work, Found);
  if (Work.Own && Work.Own->passesMemory())
    findParameterStores(Work, Found);
  findDestinations(Work, Found);
  return Found;
}

} // namespace abismith
