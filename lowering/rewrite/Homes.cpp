#include "lowering/rewrite/Homes.h"

#include "lowering/copies/CopyElimination.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace abismith {

void Homes::fail(const Twine &Why) {
  if (Failure.empty())
    Failure = Why.str();
}

Home Homes::getConstant(Constant &C) {
  const DataLayout &Layout = Builder.Layout;
  GlobalVariable *&Global = Pool[&C];
  if (!Global) {
    Global = new GlobalVariable(*Builder.GetInsertBlock()->getModule(),
                                C.getType(), /*isConstant=*/true,
                                GlobalValue::PrivateLinkage, &C, "constant");
    Global->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    Global->setAlignment(Layout.getPrefTypeAlign(C.getType()));
  }
  return {Global, *Global->getAlign(), Layout.getTypeAllocSize(C.getType()),
          Home::Shared};
}

Home Homes::get(Value *V) {
  if (auto Found = Known.find(V); Found != Known.end())
    return Found->second;
  auto *C = dyn_cast<Constant>(V);
  if (C && !isa<UndefValue>(C) && !C->isThreadDependent())
    return getConstant(*C);
  // Only unreachable code uses a value in memory before it has a home.
  Home Slot = Builder.createSlot(V->getType());
  if (!isa<UndefValue>(V) && !Values.isInMemory(V))
    Builder.write(Slot, V, 0);
  return Slot;
}

Home Homes::getMovable(Value *V) {
  Home Where = get(V);
  if (Where.Is == Home::Pinned)
    fail(isa<Argument>(V)
             ? "a parameter that must not be moved is copied; its one use may "
               "be the first store to an alloca of its size and alignment"
             : "a result that must not be moved is copied; its one use may be "
               "an argument, a ret, or a store with !abi.init to an address "
               "that is known before the call");
  return Where;
}

Home Homes::getAccessed(Instruction &Access) {
  uint64_t Size = Builder.Layout.getTypeAllocSize(getLoadStoreType(&Access));
  if (Access.getMetadata(BytesMetadata)) {
    std::optional<uint64_t> Bytes = getAccessedBytes(Access);
    if (Bytes && *Bytes <= Size)
      Size = *Bytes;
    else
      fail("malformed !" + BytesMetadata +
           ": expected one integer, at most the size of the type");
  }
  return {getLoadStorePointerOperand(&Access), getLoadStoreAlignment(&Access),
          Size, Home::Borrowed};
}

/// A load and a store may overlap in part, which `memcpy` does not allow.
static bool mayOverlap(const Home &To, const Home &From) {
  if (To.Is != Home::Borrowed || From.Is != Home::Borrowed ||
      To.Pointer == From.Pointer)
    return false;
  const Value *A = getUnderlyingObject(To.Pointer);
  const Value *B = getUnderlyingObject(From.Pointer);
  auto IsApart = [](const Value *X, const Value *Y) {
    return isIdentifiedObject(X) &&
           (isIdentifiedObject(Y) ||
            (isIdentifiedFunctionLocal(X) && isa<Argument>(Y)));
  };
  return A == B || !(IsApart(A, B) || IsApart(B, A));
}

CallInst *Homes::assign(const Home &To, Value *V, bool IsVolatile) {
  if (To.Size == 0 || (isa<UndefValue>(V) && !IsVolatile))
    return nullptr;
  if (isa<ConstantAggregateZero, UndefValue>(V))
    return Builder.CreateMemSet(To.Pointer, Builder.getInt8(0), To.Size,
                                To.Alignment, IsVolatile);
  Home From = getMovable(V);
  return Builder.copy(To, From, IsVolatile, mayOverlap(To, From));
}

Home Homes::snapshot(Type *T, const Home &From, bool IsVolatile) {
  Home Slot = Builder.createSlot(T, std::min(From.Alignment, Align(16)));
  Builder.copy(Slot, From, IsVolatile);
  return Slot;
}

/// A value may share the home of an operand: the operand dominates it, and so
/// is not defined again while it is live.
void Homes::setAlias(Instruction &I, Home Where) {
  if (Where.Is == Home::Borrowed)
    Where = snapshot(I.getType(), Where);
  else if (Where.Is == Home::Owned)
    Where.Is = Home::Shared;
  set(&I, Where);
}

/// Where in a value of \p T the element at \p Indices is.
static Piece locate(Type *T, ArrayRef<unsigned> Indices,
                    const DataLayout &Layout) {
  uint64_t Offset = 0;
  for (unsigned Index : Indices) {
    if (auto *Struct = dyn_cast<StructType>(T)) {
      Offset += Layout.getStructLayout(Struct)->getElementOffset(Index);
      T = Struct->getElementType(Index);
    } else {
      T = T->getArrayElementType();
      Offset += Index * Layout.getTypeAllocSize(T);
    }
  }
  return {T, Offset};
}

void Homes::lowerLoad(LoadInst &Load) {
  Home Source = getAccessed(Load);
  if (Load.isVolatile() || Values.isClobbered(Load) ||
      Load.getPointerAddressSpace() != 0)
    Source = snapshot(Load.getType(), Source, Load.isVolatile());
  set(&Load, Source);
}

void Homes::lowerStore(StoreInst &Store) {
  CallInst *Copy =
      assign(getAccessed(Store), Store.getValueOperand(), Store.isVolatile());
  if (Copy)
    for (StringRef Kind : {InitMetadata, BytesMetadata})
      Copy->setMetadata(Kind, Store.getMetadata(Kind));
}

void Homes::lowerExtract(ExtractValueInst &Extract) {
  Value *Whole = Extract.getAggregateOperand();
  Piece Part = locate(Whole->getType(), Extract.getIndices(), Builder.Layout);
  if (Part.Type->isAggregateType()) {
    setAlias(Extract,
             Builder.getPart(get(Whole), Part.Offset,
                             Builder.Layout.getTypeAllocSize(Part.Type)));
    return;
  }
  Value *Scalar = Builder.read(get(Whole), Part);
  if (isa<Instruction>(Scalar))
    Scalar->takeName(&Extract);
  Extract.replaceAllUsesWith(Scalar);
}

void Homes::lowerInsert(InsertValueInst &Insert) {
  // A chain of insertions works in one slot. Repeating a link in a loop only
  // writes the same element again.
  Value *Whole = Insert.getAggregateOperand();
  Home Slot = Known.lookup(Whole);
  if (Slot.Is != Home::Owned || !Whole->hasOneUse()) {
    Slot = Builder.createSlot(Insert.getType());
    assign(Slot, Whole);
  }
  Value *Element = Insert.getInsertedValueOperand();
  Piece Part = locate(Insert.getType(), Insert.getIndices(), Builder.Layout);
  if (Part.Type->isAggregateType())
    assign(Builder.getPart(Slot, Part.Offset,
                           Builder.Layout.getTypeAllocSize(Part.Type)),
           Element);
  else
    Builder.write(Slot, Element, Part.Offset);
  set(&Insert, Slot);
}

void Homes::lowerSelect(SelectInst &Select) {
  auto GetWhole = [&](Value *V) {
    Home Where = getMovable(V);
    bool IsPartial =
        Where.Size != Builder.Layout.getTypeAllocSize(V->getType());
    return IsPartial ? snapshot(V->getType(), Where) : Where;
  };
  Home A = GetWhole(Select.getTrueValue());
  Home B = GetWhole(Select.getFalseValue());
  // A poison condition makes a poison value, which is harmless until it is
  // used.
  Value *Condition = Select.getCondition();
  if (!isGuaranteedNotToBeUndefOrPoison(Condition))
    Condition = Builder.CreateFreeze(Condition);
  setAlias(Select,
           {Builder.CreateSelect(Condition, A.Pointer, B.Pointer),
            std::min(A.Alignment, B.Alignment), A.Size, std::min(A.Is, B.Is)});
}

/// Each phi chooses an address, and copies from it at the top of its block.
void Homes::lowerPhis(BasicBlock &Block) {
  SmallVector<PHINode *, 4> Group;
  for (PHINode &Phi : Block.phis())
    if (Values.isInMemory(&Phi))
      Group.push_back(&Phi);
  BasicBlock::iterator Top = Block.getFirstInsertionPt();
  if (Top == Block.end()) {
    fail("an aggregate phi is in a block that can hold no copy");
    return;
  }

  // Phis take their values at once: one may read the home of another.
  bool MaySwap =
      Group.size() > 1 && any_of(Group, [](PHINode *Phi) {
        return !all_of(Phi->incoming_values(),
                       IsaPred<Constant, Argument, LoadInst, CallBase>);
      });
  for (PHINode *Phi : Group) {
    Builder.SetInsertPoint(Phi);
    PHINode *Source =
        Builder.CreatePHI(Builder.getPtrTy(), Phi->getNumIncomingValues());
    Builder.SetInsertPoint(Top);
    Home Slot = Builder.createSlot(Phi->getType());
    Phis.push_back(
        {Phi, Source, Builder.copy(Slot, {Source, Align(), Slot.Size})});
    set(Phi, Slot);
    retire(*Phi);
  }
  if (MaySwap)
    for (PHINode *Phi : Group)
      set(Phi, snapshot(Phi->getType(), get(Phi)));
}

void Homes::completePhi(const PendingPhi &Phi) {
  Home Own = get(Phi.Original);
  Align Alignment = Own.Alignment;
  SmallDenseMap<BasicBlock *, Value *> Sources;
  for (auto [Block, V] :
       zip(Phi.Original->blocks(), Phi.Original->incoming_values())) {
    Value *&Source = Sources[Block];
    if (!Source) {
      // A retired terminator still follows the one that replaces it.
      Instruction *End = Block->getTerminator();
      Builder.SetInsertPoint(isRetired(*End) ? End->getPrevNode() : End);
      Home From = isa<UndefValue>(V) ? Own : getMovable(V);
      Alignment = std::min(Alignment, From.Alignment);
      Source = From.Pointer;
    }
    Phi.Source->addIncoming(Source, Block);
  }
  cast<MemCpyInst>(Phi.Copy)->setSourceAlignment(Alignment);
}

void Homes::reload(Use &U) {
  if (U->getType()->isAggregateType() && Values.isInMemory(U))
    U.set(Builder.read(getMovable(U), {U->getType()}));
}

void Homes::lower(Instruction &I) {
  auto *Store = dyn_cast<StoreInst>(&I);
  auto *Extract = dyn_cast<ExtractValueInst>(&I);
  if (Store && Values.isCopy(*Store)) {
    lowerStore(*Store);
  } else if (Extract && (Values.isInMemory(Extract) ||
                         Values.isInMemory(Extract->getAggregateOperand()))) {
    lowerExtract(*Extract);
  } else if (!Values.isInMemory(&I)) {
    for (Use &U : I.operands())
      reload(U);
    return;
  } else if (auto *Load = dyn_cast<LoadInst>(&I)) {
    lowerLoad(*Load);
  } else if (auto *Insert = dyn_cast<InsertValueInst>(&I)) {
    lowerInsert(*Insert);
  } else if (auto *Select = dyn_cast<SelectInst>(&I)) {
    lowerSelect(*Select);
  } else if (isa<PHINode>(I)) {
    lowerPhis(*I.getParent());
  } else {
    // A freeze. No optimisation sees undefined bytes through a volatile copy.
    set(&I, snapshot(I.getType(), getMovable(I.getOperand(0)),
                     /*IsVolatile=*/true));
  }
  retire(I);
}

Error Homes::finish() {
  for (const PendingPhi &Phi : Phis)
    completePhi(Phi);
  for (Instruction *I : Retired)
    I->dropAllReferences();
  for (Instruction *I : Retired) {
    if (!I->getType()->isVoidTy())
      I->replaceAllUsesWith(PoisonValue::get(I->getType()));
    I->eraseFromParent();
  }
  return Failure.empty() ? Error::success() : createStringError(Failure);
}

} // namespace abismith
