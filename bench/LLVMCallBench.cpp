// Making a snippet callable, and calling it beside a plain function pointer.
#include "lowering/llvmcall/LLVMCall.h"

#include <benchmark/benchmark.h>

using namespace llvm;
using namespace abismith;

static Compiled<double(double)> compileTwice() {
  return cantFail(llvmcall<double(double)>("%2 = fadd double %0, %0\n"
                                           "ret double %2"));
}

static void llvmcallReady(benchmark::State &State) {
  for (auto _ : State)
    benchmark::DoNotOptimize(compileTwice()(1));
}
BENCHMARK(llvmcallReady)->Unit(benchmark::kMillisecond);

template <typename F> static void callOften(benchmark::State &State, F Callee) {
  for (auto _ : State) {
    benchmark::DoNotOptimize(Callee);
    benchmark::DoNotOptimize(Callee(1.5));
  }
}

static void llvmcallCall(benchmark::State &State) {
  callOften(State, compileTwice());
}
BENCHMARK(llvmcallCall);

static void functionPointerCall(benchmark::State &State) {
  callOften(State, +[](double X) { return X + X; });
}
BENCHMARK(functionPointerCall);
