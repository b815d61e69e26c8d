// How the lowering's time grows with the size of its input.

#include "lowering/Lowering.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include <benchmark/benchmark.h>

using namespace llvm;

namespace {

/// Builds `S f(S)`, where S has \p Fields fields. \p Body is given the argument
/// and makes the result.
void define(Module &M, unsigned Fields,
            function_ref<Value *(IRBuilder<> &, Function &, Value *)> Body) {
  IRBuilder<> B(M.getContext());
  auto *S = StructType::create(SmallVector<Type *>(Fields, B.getInt32Ty()));
  auto *F = Function::Create(FunctionType::get(S, S, false),
                             Function::ExternalLinkage, "f", M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
  B.CreateRet(Body(B, *F, F->getArg(0)));
}

/// Passes \p V to \p F by way of a new local.
Value *callThroughLocal(IRBuilder<> &B, Function &F, Value *V) {
  Value *Local = new AllocaInst(V->getType(), 0, "", F.front().begin());
  B.CreateStore(V, Local);
  return B.CreateCall(&F, B.CreateLoad(V->getType(), Local));
}

void addFunctions(Module &M, unsigned N) {
  for (unsigned I = 0; I != N; ++I)
    define(M, I % 8 + 1, callThroughLocal);
}

void addFields(Module &M, unsigned N) {
  define(M, N, [&](IRBuilder<> &B, Function &, Value *V) {
    for (unsigned I = 0; I != N; ++I)
      V = B.CreateInsertValue(V, B.getInt32(I), I);
    return V;
  });
}

void addCalls(Module &M, unsigned N) {
  define(M, 8, [&](IRBuilder<> &B, Function &F, Value *V) {
    for (unsigned I = 0; I != N; ++I)
      V = callThroughLocal(B, F, V);
    return V;
  });
}

void lower(benchmark::State &State, void (*Fill)(Module &, unsigned)) {
  for (auto _ : State) {
    State.PauseTiming();
    {
      LLVMContext Context;
      Module M("bench", Context);
      Fill(M, State.range());
      State.ResumeTiming();
      ExitOnError()(abismith::lowerModule(M));
      State.PauseTiming();
    }
    State.ResumeTiming();
  }
  State.SetItemsProcessed(State.iterations() * State.range());
}

void byTens(benchmark::internal::Benchmark *B) {
  B->RangeMultiplier(10)->Range(100, 10000)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(lower, functions, addFunctions)->Apply(byTens);
BENCHMARK_CAPTURE(lower, fields, addFields)->Apply(byTens);
BENCHMARK_CAPTURE(lower, calls, addCalls)->Apply(byTens);

} // namespace
