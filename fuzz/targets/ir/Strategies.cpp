#include "fuzz/targets/ir/Strategies.h"

#include "fuzz/targets/ir/Editor.h"

#include "llvm/FuzzMutate/IRMutator.h"
#include "llvm/FuzzMutate/RandomIRBuilder.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace abismith {

template <typename LLVMStrategy> static void mutate(Editor &E, auto &Part) {
  RandomIRBuilder Builder(static_cast<int>(E.R.next()),
                          {E.getInt1Ty(), E.getInt32Ty(), E.anyScalar(),
                           E.anyAggregate(), E.anyAggregate()});
  LLVMStrategy Mutation;
  static_cast<IRMutationStrategy &>(Mutation).mutate(Part, Builder);
}

template <typename LLVMStrategy> static void viaFuzzMutate(Editor &E) {
  mutate<LLVMStrategy>(E, E.function());
}

/// In unreachable code an instruction may depend on itself. LLVM's shuffle
/// would take it out, and neither put it back nor free it.
static void shuffleBlock(Editor &E) {
  BasicBlock &Block = *E.GetInsertBlock();
  if (DominatorTree(E.function()).isReachableFromEntry(&Block))
    mutate<ShuffleBlockStrategy>(E, Block);
}

using Strategy = Weighted<void (*)(Editor &)>;

/// Calls and copies are what the lowering works on, so they weigh the most.
/// FuzzMutate adds what nobody thought of.
static constexpr Strategy Growing[] = {
    {addCall, 20},
    {addCopy, 15},
    {addAggregateOperation, 12},
    {describeSignature, 10},
    {markAccess, 8},
    {addFunction, 5},
    {addAttribute, 5},
    {makeInvoke, 5},
    {addDiamond, 5},
    {addLoop, 4},
    {addLifetime, 4},
    {addMustTailCall, 3},
    {damageSignature, 3},
    {changeTarget, 2},
    {viaFuzzMutate<InjectorIRStrategy>, 4},
    {viaFuzzMutate<InstModificationIRStrategy>, 2},
    {viaFuzzMutate<InsertCFGStrategy>, 3},
    {viaFuzzMutate<InsertPHIStrategy>, 3},
    {viaFuzzMutate<SinkInstructionStrategy>, 3},
    {shuffleBlock, 3},
};
static constexpr Strategy Shrinking[] = {
    {viaFuzzMutate<InstDeleterIRStrategy>, 2},
    {removeFunction, 1},
};

void mutateModule(Module &M, Random &R, bool IsFull) {
  Editor E(M, R);
  (IsFull || R.chance(10) ? R.pick(Shrinking) : R.pick(Growing))(E);
}

} // namespace abismith
