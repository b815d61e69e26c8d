#include "lowering/copies/analysis/Flow.h"

#include "lowering/copies/CopyRules.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace abismith {

bool isPlainVariable(const Value &V) {
  return isa<AllocaInst>(V) && all_of(V.uses(), [](const Use &U) {
           if (const auto *Load = dyn_cast<LoadInst>(U.getUser()))
             return Load->isSimple();
           if (const auto *Store = dyn_cast<StoreInst>(U.getUser()))
             return Store->isSimple() &&
                    U.getOperandNo() == StoreInst::getPointerOperandIndex();
           return isa<LifetimeIntrinsic>(U.getUser());
         });
}

/// The block that always runs just before \p BB, and goes on to it unless a
/// call unwinds.
static const BasicBlock *straightPredecessor(const BasicBlock &BB) {
  const BasicBlock *Before = BB.getSinglePredecessor();
  if (!Before)
    return nullptr;
  const auto *Invoke = dyn_cast<InvokeInst>(Before->getTerminator());
  const BasicBlock *Next =
      Invoke ? Invoke->getNormalDest() : Before->getSingleSuccessor();
  return Next == &BB ? Before : nullptr;
}

Flow::Flow(Function &F, const CopyRules &Rules) : Rules(Rules) {
  orderBlocks(F);
  findSelectors();
  Allowance += StepsPerInstruction * size();
}

void Flow::orderBlocks(Function &F) {
  auto AppendNest = [&](ArrayRef<BasicBlock *> Nest, bool InLoop) {
    Position NestBegin = size();
    for (BasicBlock *BB : Nest) {
      unsigned Index = BlockIndex[BB] = Blocks.size();
      Position Begin = size();
      for (Instruction &I : *BB)
        Numbered.emplace_back(&I, Index);
      const BasicBlock *Before = straightPredecessor(*BB);
      unsigned Run = Before ? Blocks[BlockIndex.at(Before)].Run : Index;
      Blocks.push_back({BB, Begin, size(), NestBegin, 0, Run, InLoop});
    }
    for (Block &B : MutableArrayRef(Blocks).take_back(Nest.size()))
      B.NestEnd = size();
  };
  if (succ_empty(&F.getEntryBlock()))
    return AppendNest(&F.getEntryBlock(), false);

  // Reverse post-order alone may put what follows a loop before its body.
  std::vector<std::pair<SmallVector<BasicBlock *, 1>, bool>> Nests;
  std::vector<unsigned> NestOf(F.getMaxBlockNumber());
  for (auto Nest = scc_begin(&F); !Nest.isAtEnd(); ++Nest) {
    for (BasicBlock *BB : *Nest)
      NestOf[BB->getNumber()] = Nests.size();
    Nests.push_back({{}, Nest.hasCycle()});
  }
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    Nests[NestOf[BB->getNumber()]].first.push_back(BB);
  for (const auto &[Nest, InLoop] : reverse(Nests))
    AppendNest(Nest, InLoop);
}

void Flow::findSelectors() {
  SmallDenseMap<const Value *, bool> IsSelector;
  for (Block &B : Blocks) {
    auto *Switch = dyn_cast<SwitchInst>(B.IR->getTerminator());
    auto *Load = Switch ? dyn_cast<LoadInst>(Switch->getCondition()) : nullptr;
    if (!Load || Load->getNextNode() != Switch)
      continue;
    auto [Entry, IsNew] = IsSelector.try_emplace(Load->getPointerOperand());
    if (IsNew)
      Entry->second = isPlainVariable(*Entry->first);
    if (Entry->second)
      B.Tests = Entry->first;
  }
  if (IsSelector.empty())
    return;
  for (auto [I, Index] : Numbered)
    if (auto *Store = dyn_cast<StoreInst>(I))
      if (IsSelector.lookup(Store->getPointerOperand()))
        Blocks[Index].Sets = {Store->getPointerOperand(),
                              dyn_cast<ConstantInt>(Store->getValueOperand())};
}

Position Flow::earliestAfter(Position P) const {
  return inLoop(P) ? blockAt(P).NestBegin : P;
}

Position Flow::latestBefore(Position P) const {
  return inLoop(P) && Rules.loopsRepeat() ? blockAt(P).NestEnd - 1 : P;
}

SmallVector<Instruction *> Flow::between(Position From, Position To) {
  SmallVector<Instruction *> Run;
  for (Instruction *I = &at(From); I != &at(To);
       I = I->isTerminator() ? &I->getSuccessor(0)->front()
                             : I->getNextNode()) {
    if (!spend(1))
      return {};
    Run.push_back(I);
  }
  return Run;
}

bool Flow::spend(size_t Steps) {
  if (Steps > Allowance)
    return false;
  Allowance -= Steps;
  return true;
}

PathSearch::PathSearch(Flow &Paths, Edges Followed)
    : Paths(Paths), FollowsLoops(Followed == All && Paths.Rules.loopsRepeat()) {
}

void PathSearch::push(const Point &Next) {
  GaveUp = GaveUp || !Paths.spend(1);
  if (!GaveUp)
    Pending.push_back(Next);
}

std::optional<PathSearch::Point> PathSearch::next() {
  while (!GaveUp && !Pending.empty()) {
    Point Next = Pending.pop_back_val();
    auto [Entry, IsNew] = Seen.try_emplace({Next.At, Next.Known});
    if (IsNew || (Next.Flags & ~Entry->second)) {
      Next.Flags = Entry->second |= Next.Flags;
      return Next;
    }
  }
  return std::nullopt;
}

void PathSearch::advance(const Point &From, Position Wanted) {
  const Flow::Block &B = Paths.blockAt(From.At);
  if (Wanted < B.End)
    return push({Wanted, From.Flags, From.Known});

  Flow::Selector Known = B.Sets.value_or(From.Known);
  auto Enter = [&](const BasicBlock *Next) {
    Position Begin = Paths.Blocks[Paths.BlockIndex.at(Next)].Begin;
    if (FollowsLoops || Begin > From.At)
      push({Begin, From.Flags, Known});
  };
  const Instruction *Last = B.IR->getTerminator();
  if (const auto *Invoke = dyn_cast<InvokeInst>(Last);
      Invoke && !Paths.Rules.mayUnwind(*Invoke))
    return Enter(Invoke->getNormalDest());

  if (B.Tests && B.Tests == Known.first && Known.second) {
    const auto *Switch = cast<SwitchInst>(Last);
    if (Known.second->getType() == Switch->getCondition()->getType() &&
        Paths.spend(Switch->getNumCases()))
      return Enter(Switch->findCaseValue(Known.second)->getCaseSuccessor());
  }
  for (const BasicBlock *Next : successors(Last))
    if (Enter(Next); GaveUp)
      return;
}

} // namespace abismith
