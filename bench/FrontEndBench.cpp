// Clang's front end, lifting, screening, and the pass beside IR generation.
#include "lowering/Lowering.h"
#include "oracle/frontend/FrontEnd.h"
#include "oracle/frontend/Screen.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/TargetParser/Host.h"

#include <benchmark/benchmark.h>

using namespace llvm;
using namespace abismith;

namespace {

const Triple Host(sys::getProcessTriple());

/// \p Count signatures, with a new struct for every fourth. With \p Bodies,
/// each has a callee and a caller.
Program makeProgram(int64_t Count, bool Bodies) {
  constexpr const char *Fields[] = {"int a; double b;", "float a[3];",
                                    "long a[5];", "char a[3]; short b;",
                                    "void *a; int b : 5;"};
  std::string Text;
  for (int64_t I = 0; I < Count; ++I) {
    if (I % 4 == 0)
      Text += formatv("typedef struct {{ {0} } T{1};\n",
                      Fields[I / 4 % std::size(Fields)], I / 4);
    Text += formatv("T{1} f{0}(T{1} x, short n, T{2} y)", I, I / 4,
                    I / 4 * (I % 4) / 4);
    Text += Bodies ? formatv("{{ return x; }\nvoid g{0}(T{1} *p, T{2} *q) "
                             "{{ *p = f{0}(*p, 1, *q); }\n",
                             I, I / 4, I / 4 * (I % 4) / 4)
                         .str()
                   : ";\n";
  }
  return {"bench.c", Text};
}

Translation translateOnce(const Program &P, Lifting Mode,
                          LLVMContext &Context) {
  Context.setDiscardValueNames(true);
  return std::move(cantFail(translate(P, {Host, {0}, Mode}, Context)).front());
}

void frontEnd(benchmark::State &State, Lifting Mode) {
  Program P = makeProgram(State.range(), /*Bodies=*/true);
  for (auto _ : State) {
    LLVMContext Context;
    benchmark::DoNotOptimize(translateOnce(P, Mode, Context));
  }
  State.SetItemsProcessed(State.iterations() * State.range());
}

/// With bodies, this is an upper bound on the share of `frontEnd/clang` that is
/// not IR generation.
void parseAndScreen(benchmark::State &State, bool Bodies) {
  Program P = makeProgram(State.range(), Bodies);
  const Target &Classifier = cantFail(findTarget(Host));
  for (auto _ : State)
    benchmark::DoNotOptimize(cantFail(screen(P, Host, Classifier)));
  State.SetItemsProcessed(State.iterations() * State.range());
}

void passOnLiftedIR(benchmark::State &State) {
  Program P = makeProgram(State.range(), /*Bodies=*/true);
  std::optional<LLVMContext> Context;
  Translation Lifted;
  for (auto _ : State) {
    State.PauseTiming();
    Lifted = {};
    Lifted = translateOnce(P, Lifting::Full, Context.emplace());
    State.ResumeTiming();
    benchmark::DoNotOptimize(cantFail(lowerModule(*Lifted.ValueForm)));
  }
  State.SetItemsProcessed(State.iterations() * State.range());
}

void includeString(benchmark::State &State, bool Precompiled) {
  Program P{"bench.cpp",
            "#include <string>\nstd::string f() { return \"text\"; }",
            Language::CXX,
            {},
            Precompiled};
  {
    LLVMContext First;
    cantFail(translate(P, {Host}, First));
  }
  for (auto _ : State) {
    LLVMContext Context;
    benchmark::DoNotOptimize(translateOnce(P, Lifting::Full, Context));
  }
}

BENCHMARK_CAPTURE(frontEnd, clang, Lifting::None)->Arg(1)->Arg(100)->Arg(1000);
BENCHMARK_CAPTURE(frontEnd, lifted, Lifting::Full)->Arg(100)->Arg(1000);
BENCHMARK_CAPTURE(parseAndScreen, prototypes, false)->Arg(4096);
BENCHMARK_CAPTURE(parseAndScreen, bodies, true)->Arg(1000);
BENCHMARK(passOnLiftedIR)->Arg(100)->Arg(1000);
BENCHMARK_CAPTURE(includeString, parsed, false);
BENCHMARK_CAPTURE(includeString, precompiled, true);

} // namespace
