#include "oracle/build/SameCode.h"

#include "lowering/ValueForm.h"
#include "lowering/copies/CopyElimination.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace abismith {

static bool isConstantOffset(const Value &V) {
  const auto *Step = dyn_cast<GEPOperator>(&V);
  return Step && Step->hasAllConstantIndices() &&
         Step->getType()->isPointerTy() &&
         !Step->getSourceElementType()->isScalableTy();
}

/// \p V as a base and a constant offset from it.
static std::pair<const Value *, int64_t>
splitAddress(const Value *V, const DataLayout &Layout) {
  if (!isConstantOffset(*V))
    return {V, 0};
  APInt Offset(Layout.getIndexTypeSizeInBits(V->getType()), 0);
  for (; isConstantOffset(*V); V = cast<GEPOperator>(V)->getPointerOperand())
    cast<GEPOperator>(V)->accumulateConstantOffset(Layout, Offset);
  return {V, Offset.getSExtValue()};
}

CodeComparator::CodeComparator(const Module &First)
    : Context(First.getContext()), Layout(First.getDataLayout()),
      PinnedKind(Context.getMDKindID(PinnedMetadata)) {}

AttributeList CodeComparator::essenceOf(AttributeList All) {
  auto [Entry, IsNew] = Essences.try_emplace(All);
  if (IsNew) {
    AttributeList Less = All.removeFnAttribute(Context, LoweredAttribute);
    for (unsigned Index : All.indexes())
      Less = Less.removeAttributeAtIndex(Context, Index, Attribute::NoUndef);
    Entry->second = Less;
  }
  return Entry->second;
}

/// Compares all that code which uses a global may assume of it.
bool CodeComparator::declaredAlike(const GlobalValue &A, const GlobalValue &B) {
  auto Common = [](const GlobalValue &G) {
    return std::tuple(G.getName(), G.getValueID(), G.getValueType(),
                      G.getLinkage(), G.getVisibility(), G.isDSOLocal(),
                      G.getThreadLocalMode());
  };
  if (!A.hasName() || Common(A) != Common(B))
    return false;
  if (const auto *F = dyn_cast<Function>(&A)) {
    const auto &G = cast<Function>(B);
    return essenceOf(F->getAttributes()) == essenceOf(G.getAttributes()) &&
           F->getCallingConv() == G.getCallingConv() &&
           F->getAlign() == G.getAlign();
  }
  const auto *V = dyn_cast<GlobalVariable>(&A);
  const auto *W = dyn_cast<GlobalVariable>(&B);
  return V && V->isConstant() == W->isConstant() &&
         V->getAlign() == W->getAlign();
}

template <typename T>
bool CodeComparator::sameAttachments(const T &A, const T &B) {
  SmallVector<std::pair<unsigned, MDNode *>> Ours, Theirs;
  A.getAllMetadata(Ours);
  B.getAllMetadata(Theirs);
  erase_if(Theirs, [&](auto Entry) { return Entry.first == PinnedKind; });
  return std::ranges::equal(Ours, Theirs, [&](auto X, auto Y) {
    return X.first == Y.first && same(X.second, Y.second);
  });
}

bool CodeComparator::same(const Function &A, const Function &B) {
  Twins.clear();
  Forth.clear();
  Back.clear();
  if (!declaredAlike(A, B) || A.size() != B.size() || !sameOperands(A, B) ||
      !sameAttachments(A, B))
    return false;
  for (auto [X, Y] : zip(A.args(), B.args()))
    Twins[&X] = &Y;
  SmallVector<const Instruction *, 64> Ours, Theirs;
  auto Gather = [](const BasicBlock &Block, auto &Steps) {
    for (const Instruction &I : Block)
      if (!isConstantOffset(I))
        Steps.push_back(&I);
  };
  for (auto [X, Y] : zip(A, B)) {
    Twins[&X] = &Y;
    Gather(X, Ours);
    Gather(Y, Theirs);
    if (Ours.size() != Theirs.size())
      return false;
  }
  for (auto [I, J] : zip(Ours, Theirs))
    Twins[I] = J;
  return std::ranges::equal(
      Ours, Theirs,
      [&](const Instruction *I, const Instruction *J) { return same(*I, *J); });
}

bool CodeComparator::same(const Instruction &A, const Instruction &B) {
  return A.getOpcode() == B.getOpcode() && sameOperation(A, B) &&
         A.hasSameSubclassOptionalData(&B) && sameOperands(A, B) &&
         sameAttachments(A, B);
}

/// Compares what two instructions of one opcode hold beside their operands.
bool CodeComparator::sameOperation(const Instruction &A, const Instruction &B) {
  if (isa<CallInst, InvokeInst>(A)) {
    auto Parts = [&](const CallBase &Call) {
      const auto *Plain = dyn_cast<CallInst>(&Call);
      return std::tuple(Call.getFunctionType(), Call.getCallingConv(),
                        essenceOf(Call.getAttributes()),
                        Plain ? Plain->getTailCallKind() : CallInst::TCK_None);
    };
    const auto &X = cast<CallBase>(A), &Y = cast<CallBase>(B);
    return Parts(X) == Parts(Y) && X.hasIdenticalOperandBundleSchema(Y);
  }
  if (isa<CallBase>(A) || !A.isSameOperationAs(&B))
    return false;
  if (const auto *Pad = dyn_cast<LandingPadInst>(&A))
    return Pad->isCleanup() == cast<LandingPadInst>(B).isCleanup();
  if (const auto *Phi = dyn_cast<PHINode>(&A))
    return std::ranges::equal(
        Phi->blocks(), cast<PHINode>(B).blocks(),
        [&](const Value *X, const Value *Y) { return same(*X, *Y); });
  if (const auto *Switch = dyn_cast<SwitchInst>(&A))
    return all_of_zip(Switch->cases(), cast<SwitchInst>(B).cases(),
                      [](const auto &X, const auto &Y) {
                        return X.getCaseValue() == Y.getCaseValue();
                      });
  return true;
}

bool CodeComparator::sameOperands(const User &A, const User &B) {
  return std::ranges::equal(
      A.operands(), B.operands(), [&](const Use &X, const Use &Y) {
        auto [OurBase, OurOffset] = splitAddress(X, Layout);
        auto [TheirBase, TheirOffset] = splitAddress(Y, Layout);
        return OurOffset == TheirOffset && same(*OurBase, *TheirBase);
      });
}

bool CodeComparator::same(const Value &A, const Value &B) {
  if (&A == &B)
    return true;
  if (A.getValueID() != B.getValueID() || A.getType() != B.getType())
    return false;
  if (const auto *Global = dyn_cast<GlobalValue>(&A))
    return declaredAlike(*Global, cast<GlobalValue>(B));
  if (const auto *Wrapped = dyn_cast<MetadataAsValue>(&A))
    return same(Wrapped->getMetadata(), cast<MetadataAsValue>(B).getMetadata());
  if (isa<ConstantAggregate>(A))
    return sameOperands(cast<User>(A), cast<User>(B));
  if (const auto *Cast = dyn_cast<ConstantExpr>(&A))
    return Cast->isCast() &&
           Cast->getOpcode() == cast<ConstantExpr>(B).getOpcode() &&
           sameOperands(*Cast, cast<User>(B));
  return Twins.lookup(&A) == &B;
}

/// Each module has its own distinct nodes, for loops and alias scopes. They
/// must pair off.
bool CodeComparator::same(const Metadata *A, const Metadata *B) {
  const auto *X = dyn_cast_or_null<MDTuple>(A);
  const auto *Y = dyn_cast_or_null<MDTuple>(B);
  if (!X || !Y)
    return A == B;
  auto [Entry, IsNew] = Forth.try_emplace(X, Y);
  if (!IsNew)
    return Entry->second == Y;
  if (!Back.try_emplace(Y, X).second || X->isDistinct() != Y->isDistinct())
    return false;
  return X == Y || std::ranges::equal(
                       X->operands(), Y->operands(),
                       [&](Metadata *P, Metadata *Q) { return same(P, Q); });
}

} // namespace abismith
