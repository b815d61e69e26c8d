// Each stage of a campaign, on a batch of generated cases. The first argument
// is the profile (0 is `all`, 1 is `plain`), and the second the level.
#include "fuzz/emit/Emit.h"
#include "fuzz/generate/Generate.h"
#include "fuzz/typed/JudgeCases.h"
#include "harness/Subjects.h"
#include "oracle/build/Backend.h"
#include "oracle/run/Pairings.h"

#include "llvm/Transforms/Utils/Cloning.h"

#include <benchmark/benchmark.h>

using namespace abismith;
using namespace llvm;

namespace {

/// Cases of one dialect, so that they are one program.
struct Batch {
  explicit Batch(benchmark::State &State, size_t Size = 256)
      : State(State), Level(State.range(1)),
        Sides(
            cantFail(SetupOptions{.Levels = {Level}}.makeSetups({})).front()) {
    Shape.Kind = static_cast<Profile>(State.range(0));
    Dialect Wanted = Shape.Kind == Profile::Plain ? Dialect::C : Dialect::CXX17;
    for (uint64_t Index = 0; Cases.size() < Size; ++Index)
      if (Case C = generate(1, Index, Shape); dialectOf(C) == Wanted)
        Cases.push_back(std::move(C));
    Source = emitBatch(Cases);
    Source.PrecompileIncludes = true;
  }
  ~Batch() { State.SetItemsProcessed(State.iterations() * Cases.size()); }

  std::vector<Translation> translateHalves(Lifting How) {
    std::vector<Translation> Halves;
    for (bool Callee : {false, true})
      Halves.push_back(std::move(cantFail(
          translate(Source, {Sides.Machine->triple(), {Level}, How, Callee},
                    Context))[0]));
    return Halves;
  }

  /// Times \p Work on a fresh copy of each of \p Modules.
  void timeOn(ArrayRef<const Module *> Modules,
              function_ref<void(Module &)> Work) {
    for (auto _ : State)
      for (const Module *M : Modules) {
        State.PauseTiming();
        std::unique_ptr<Module> Copy = CloneModule(*M);
        State.ResumeTiming();
        Work(*Copy);
      }
  }

  benchmark::State &State;
  unsigned Level;
  Setup Sides;
  Policy Shape;
  std::vector<Case> Cases;
  Program Source;
  LLVMContext Context;
};

void stageGenerate(benchmark::State &State) {
  Batch B(State);
  uint64_t Index = 0;
  for (auto _ : State)
    for (size_t I = 0; I < B.Cases.size(); ++I)
      benchmark::DoNotOptimize(featuresOf(generate(2, Index++, B.Shape)));
}

void stageEmit(benchmark::State &State) {
  Batch B(State);
  for (auto _ : State)
    benchmark::DoNotOptimize(emitBatch(B.Cases));
}

void stageScreen(benchmark::State &State) {
  Batch B(State);
  for (auto _ : State)
    cantFail(screenCases(B.Sides, *B.Sides.Subject->Classifier, B.Cases));
}

void stageFrontEnd(benchmark::State &State, Lifting How) {
  Batch B(State);
  B.Context.setDiscardValueNames(true);
  for (auto _ : State)
    B.translateHalves(How);
}

void stageLower(benchmark::State &State) {
  Batch B(State);
  std::vector<Translation> Halves = B.translateHalves(Lifting::Full);
  B.timeOn({Halves[0].ValueForm.get(), Halves[1].ValueForm.get()},
           [](Module &M) { cantFail(lowerModule(M)); });
}

void stageOptimise(benchmark::State &State) {
  Batch B(State);
  std::vector<Translation> Halves = B.translateHalves(Lifting::None);
  B.timeOn({Halves[0].Clang.get(), Halves[1].Clang.get()},
           [&](Module &M) { cantFail(optimise(M, B.Level)); });
}

void stageEmitObject(benchmark::State &State) {
  Batch B(State);
  std::vector<Translation> Halves = B.translateHalves(Lifting::None);
  for (Translation &Half : Halves)
    cantFail(optimise(*Half.Clang, B.Level));
  B.timeOn({Halves[0].Clang.get(), Halves[1].Clang.get()},
           [&](Module &M) { cantFail(emitObject(M, B.Level)); });
}

/// Times work that happens in child processes.
void timeTree(benchmark::State &State, function_ref<void()> Work) {
  for (auto _ : State) {
    double Start = cpuSeconds();
    Work();
    State.SetIterationTime(cpuSeconds() - Start);
  }
}

void stageLinkAndRun(benchmark::State &State) {
  Batch B(State);
  Build Built = cantFail(buildProgram(B.Sides, B.Source));
  PairingRunner Runner(B.Sides, Built, /*Batch=*/true);
  timeTree(State, [&] {
    cantFail(Runner.runAgain({Role::Reference, Role::Subject, B.Level}));
  });
}

void stageAll(benchmark::State &State, size_t Size) {
  Batch B(State, Size);
  timeTree(State, [&] { cantFail(judgeCases(B.Sides, B.Cases)); });
}

void profiles(benchmark::internal::Benchmark *Run) {
  Run->ArgsProduct({{1, 0}, {0}})->Unit(benchmark::kMillisecond);
}

void profilesAndLevels(benchmark::internal::Benchmark *Run) {
  Run->ArgsProduct({{1, 0}, {0, 2}})->Unit(benchmark::kMillisecond);
}

} // namespace

BENCHMARK(stageGenerate)->Apply(profiles);
BENCHMARK(stageEmit)->Apply(profiles);
BENCHMARK(stageScreen)->Apply(profiles);
BENCHMARK_CAPTURE(stageFrontEnd, alone, Lifting::None)
    ->Apply(profilesAndLevels);
BENCHMARK_CAPTURE(stageFrontEnd, lifting, Lifting::Full)
    ->Apply(profilesAndLevels);
BENCHMARK(stageLower)->Apply(profilesAndLevels);
BENCHMARK(stageOptimise)->Apply(profilesAndLevels);
BENCHMARK(stageEmitObject)->Apply(profilesAndLevels);
BENCHMARK(stageLinkAndRun)->Apply(profilesAndLevels)->UseManualTime();
BENCHMARK_CAPTURE(stageAll, batch, 256)
    ->Apply(profilesAndLevels)
    ->UseManualTime();
BENCHMARK_CAPTURE(stageAll, one, 1)->Apply(profilesAndLevels)->UseManualTime();
