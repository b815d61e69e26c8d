#include "lowering/rewrite/Rewriter.h"

#include "lowering/copies/CopyElimination.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace abismith {

/// Whether the result of \p Call needs code after it, to put it in memory.
static bool hasResultToReceive(CallBase &Call, const Job &Work) {
  const Plan *P = Work.getPlan(&Call);
  return !Call.use_empty() &&
         (P ? !P->keepsResult() : Call.getType()->isAggregateType());
}

/// Gives each terminator with such a result a block of its own for that code.
/// LLVM's edge splitting would search a wide phi once for each edge.
static void splitResultEdges(const Job &Work) {
  using Edge = std::pair<BasicBlock *, BasicBlock *>;
  DenseMap<Edge, SmallVector<BasicBlock *, 1>> Landings;
  for (BasicBlock &Block : *Work.F) {
    auto *Call = dyn_cast<CallBase>(Block.getTerminator());
    if (!Call || !hasResultToReceive(*Call, Work))
      continue;
    for (unsigned I : seq(Call->getNumSuccessors())) {
      BasicBlock *Next = Call->getSuccessor(I);
      if (Next->isEHPad() ||
          (Next->getSinglePredecessor() && !isa<PHINode>(Next->front())))
        continue;
      auto *Landing = BasicBlock::Create(Block.getContext(), "result", Work.F,
                                         Block.getNextNode());
      BranchInst::Create(Next, Landing)->setDebugLoc(Call->getDebugLoc());
      Call->setSuccessor(I, Landing);
      Landings[{&Block, Next}].push_back(Landing);
    }
  }
  if (Landings.empty())
    return;

  for (BasicBlock &Block : *Work.F) {
    for (PHINode &Phi : Block.phis()) {
      // A callbr may reach one block by several edges.
      SmallDenseMap<BasicBlock *, unsigned> Seen;
      for (auto [I, From] : enumerate(Phi.blocks()))
        if (auto Found = Landings.find({From, &Block}); Found != Landings.end())
          Phi.setIncomingBlock(I, Found->second[Seen[From]++]);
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
