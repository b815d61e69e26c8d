// `fuzz --generator csmith` against the usual loop on the same programs: run
// Csmith, clang at -O0 and -O2, and both executables.
#include "fuzz/csmith/Draw.h"
#include "oracle/frontend/Tools.h"
#include "oracle/support/Process.h"

#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

#include <benchmark/benchmark.h>

using namespace llvm;
using namespace abismith;

static constexpr unsigned Seed = 1, Cases = 128;
static const ExitOnError Must("csmith benchmark: ");

/// The CPU time of the whole command, start-up included.
static double abismithRate(const ScratchFolder &Folder) {
  std::string Self = sys::fs::getMainExecutable(nullptr, nullptr);
  double Start = cpuSeconds();
  Exit End =
      Must(execute({{sys::path::parent_path(Self).str() + "/abismith", "fuzz",
                     "--generator", "csmith", "--seed", utostr(Seed), "--cases",
                     utostr(Cases), "--jobs", "1", "--out", Folder / "out"},
                    Limits{0, 0}}));
  return End.succeeded() ? Cases / (cpuSeconds() - Start) : 0;
}

/// Programs that never end are left out, with their time, since any limit on
/// them would be ours to choose.
static double conventionalRate(const ScratchFolder &Folder) {
  Csmith Tool = Must(Csmith::create(Triple(sys::getProcessTriple())));
  double Seconds = 0, Ended = 0;
  for (unsigned Index = 0; Index < Cases; ++Index) {
    double Start = cpuSeconds();
    Draw D(Seed, Index);
    Must(D.next(Tool));
    Must(writeFile(Folder / "test.c", D.Printed));
    std::string Script =
        "for o in 0 2; do \"$0\" -w -O$o -I/usr/include/csmith "
        "test.c && ./a.out || exit; done";
    if (Must(execute({{"sh", "-c", Script, getLLVMTool("clang")},
                      {.CpuSeconds = 1},
                      "",
                      Folder.path()}))
            .succeeded()) {
      Seconds += cpuSeconds() - Start;
      ++Ended;
    }
  }
  return Ended / Seconds;
}

/// The counters are programs for each CPU-second, and their ratio.
static void csmith(benchmark::State &State) {
  ScratchFolder Folder = Must(ScratchFolder::create());
  for ([[maybe_unused]] auto Round : State) {
    double Ours = abismithRate(Folder), Theirs = conventionalRate(Folder);
    if (Ours == 0)
      State.SkipWithError("abismith fuzz did not end cleanly");
    State.counters["abismith"] = Ours;
    State.counters["conventional"] = Theirs;
    State.counters["ratio"] = Ours / Theirs;
  }
}
BENCHMARK(csmith)->Iterations(1)->Unit(benchmark::kSecond);
