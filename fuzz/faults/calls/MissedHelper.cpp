// The call that the compiler makes to divide two `_Complex float` values
// expects its result in two registers, not one.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void missDivisions(Module &M) {
  for (CallInst *Call : findAll<CallInst>(M)) {
    if (Call->getCalledOperand()->getName() != "__divsc3" ||
        !Call->getType()->isVectorTy())
      continue;
    IRBuilder<> Builder(Call);
    Type *Pair = StructType::get(Builder.getFloatTy(), Builder.getFloatTy());
    Value *Parts = Builder.CreateCall(
        FunctionType::get(Pair, Call->getFunctionType()->params(),
                          /*isVarArg=*/false),
        Call->getCalledOperand(), to_vector_of<Value *>(Call->args()));
    Value *Quotient = PoisonValue::get(Call->getType());
    for (unsigned I : {0, 1})
      Quotient = Builder.CreateInsertElement(
          Quotient, Builder.CreateExtractValue(Parts, I), I);
    Call->replaceAllUsesWith(Quotient);
    Call->eraseFromParent();
  }
}

extern const Fault MissedHelper = {.Only = Triple::x86_64,
                                   .After = missDivisions};

} // namespace abismith
