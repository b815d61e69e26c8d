#include "lowering/rewrite/Rewriter.h"

#include "lowering/copies/CopyElimination.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace abismith {

/// Gives each terminator with a result to be lowered a place of its own for the
/// code that follows it.
static void splitResultEdges(const Job &Work) {
  for (BasicBlock &Block : *Work.F) {
    auto *Call = dyn_cast<CallBase>(Block.getTerminator());
    if (!Call || Call->use_empty())
      continue;
    const Plan *P = Work.getPlan(Call);
    if (P ? P->keepsResult() : !Call->getType()->isAggregateType())
      continue;
    for (unsigned I : seq(Call->getNumSuccessors())) {
      BasicBlock *Next = Call->getSuccessor(I);
      if (!Next->isEHPad() &&
          (!Next->getSinglePredecessor() || isa<PHINode>(Next->front())))
        SplitKnownCriticalEdge(Call, I);
    }
  }
}

/// The back end splits a vector that is wider than `min-legal-vector-width`.
static void admitVectors(Function &F, const Plan &P) {
  auto Admit = [&](Type *T) {
    if (isa<FixedVectorType>(T))
      AttributeFuncs::updateMinLegalVectorWidthAttr(
          F, T->getPrimitiveSizeInBits());
  };
  Admit(P.Lowered.Type->getReturnType());
  for (Piece Each : P.Lowered.Pieces)
    Admit(Each.Type);
}

Error rewriteBody(const Job &Work, ModuleState &State) {
  if (Work.Own)
    admitVectors(*Work.F, *Work.Own);
  for (auto [Call, P] : Work.Calls)
    admitVectors(*Work.F, *P);
  splitResultEdges(Work);
  return Rewriter(Work, State).run();
}

Rewriter::Rewriter(const Job &Work, ModuleState &State)
    : Work(Work), State(State), Values(Work), Found(findShapes(Work)),
      Builder(*Work.F), Memory(Builder, Values, State.Constants),
      MayRepeat(!Values.empty() && Work.F->callsFunctionThatReturnsTwice()) {}

/// The blocks of \p F with definitions before uses, the unreachable ones last.
static SmallSetVector<BasicBlock *, 8> orderBlocks(Function &F) {
  SmallSetVector<BasicBlock *, 8> Blocks;
  if (F.size() > 1)
    Blocks.insert_range(ReversePostOrderTraversal<Function *>(&F));
  Blocks.insert_range(make_pointer_range(F));
  return Blocks;
}

static bool mayNeedLowering(const Instruction &I) {
  return isa<CallBase, ReturnInst>(I) || I.getType()->isAggregateType() ||
         any_of(I.operands(),
                [](const Use &U) { return U->getType()->isAggregateType(); });
}

Error Rewriter::run() {
  SmallVector<Instruction *, 32> Order;
  for (BasicBlock *Block : orderBlocks(*Work.F))
    for (Instruction &I : *Block)
      if (mayNeedLowering(I))
        Order.push_back(&I);

  if (Work.Original)
    lowerParameters();
  for (Instruction *I : Order) {
    if (Memory.isRetired(*I))
      continue;
    Builder.SetInsertPoint(I);
    auto *Call = dyn_cast<CallBase>(I);
    if (const Plan *P = Work.getPlan(I)) {
      lowerCall(*Call, *P);
    } else if (isa<ReturnInst>(I) && Work.Own && !Work.Own->keepsResult()) {
      lowerReturn(*cast<ReturnInst>(I));
    } else {
      // What someone else lowered may be building any kind of object.
      if (Call && Call->hasStructRetAttr())
        Call->setMetadata(PinnedMetadata, MDNode::get(I->getContext(), {}));
      Memory.lower(*I);
    }
  }
  return Memory.finish();
}

bool Rewriter::elide(ValueType Value, const Passing &How) {
  if (How.Is == Passing::InPlace || How.Is == Passing::Ignore)
    return true;
  if (State.ElideCopies) {
    ++State.Stats.CopiesRemoved;
    State.Stats.BytesRemoved += Value.Abi->Size;
  }
  return State.ElideCopies;
}

Home Rewriter::getPassed(Value *Pointer, ValueType Value, const Passing &How) {
  return {Pointer, How.Alignment.valueOrOne(), Value.Abi->Size,
          How.Is == Passing::InPlace ? Home::Pinned : Home::Owned};
}

/// In memory, an integer is extended to fill its bytes.
static Type *getStoredType(ValueType Value) {
  return Value.IR->isIntegerTy()
             ? Type::getIntNTy(Value.IR->getContext(), Value.Abi->Size * 8)
             : Value.IR;
}

Home Rewriter::spill(Value *V, ValueType Value) {
  if (Value.IR->isAggregateType())
    return Memory.getMovable(V);
  Home Slot = Builder.createSlot(Value);
  if (Value.IR->isIntegerTy())
    V = Builder.CreateIntCast(V, getStoredType(Value), Value.Abi->Signed);
  Builder.write(Slot, V, 0);
  return Slot;
}

void Rewriter::define(Value &V, ValueType Value, Home Where) {
  if (Value.IR->isAggregateType()) {
    Memory.set(&V, Where);
    return;
  }
  llvm::Value *Scalar = Builder.read(Where, {getStoredType(Value)});
  if (Value.IR->isIntegerTy())
    Scalar = Builder.CreateTrunc(Scalar, Value.IR);
  V.replaceAllUsesWith(Scalar);
}

void Rewriter::define(Value &V, ValueType Value, const Passing &How,
                      ArrayRef<Part> Parts) {
  auto WriteParts = [&](const Home &To, bool IsVolatile) {
    for (auto [Coerced, Offset] : Parts)
      Builder.write(To, Coerced, Offset, IsVolatile);
  };
  if (V.use_empty())
    return;
  if (!Value.IR->isAggregateType() || !all_of(V.users(), IsaPred<StoreInst>) ||
      !elide(Value, How)) {
    Home Slot = Builder.createSlot(Value);
    WriteParts(Slot, /*IsVolatile=*/false);
    define(V, Value, Slot);
    return;
  }
  IRBuilderBase::InsertPointGuard Guard(Builder);
  for (User *U : V.users()) {
    auto *Store = cast<StoreInst>(U);
    Builder.SetInsertPoint(Store);
    WriteParts(Memory.getAccessed(*Store), Store->isVolatile());
    Memory.retire(*Store);
  }
}

void Rewriter::dropLifetime(Value &Object) {
  if (!isa<AllocaInst>(Object) || !WithoutLifetime.insert(&Object).second)
    return;
  for (User *U : Object.users())
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U))
      Memory.retire(*Marker);
}

} // namespace abismith
