// Classifying the recorded Julia signatures.
#include "lowering/arguments/ClassifyArguments.h"
#include "lowering/julia/Record.h"
#include "oracle/support/Process.h"

#include "llvm/ADT/StringExtras.h"

#include <benchmark/benchmark.h>

using namespace llvm;
using namespace abismith;

/// The lines of the newest recording. Run from the project's root.
static std::vector<std::string> readLines() {
  Exit Unpacked = cantFail(
      execute({{"gzip", "-dc", "corpus/julia/signatures-1.12.5.jsonl.gz"}}));
  std::vector<std::string> Lines;
  for (StringRef Line : split(Unpacked.Output, '\n'))
    if (!Line.empty())
      Lines.push_back(Line.str());
  return Lines;
}

static void juliaClassify(benchmark::State &State) {
  std::vector<julia::Record> Records;
  for (const std::string &Line : readLines())
    Records.push_back(cantFail(julia::readRecord(Line)));
  if (Records.empty())
    State.SkipWithError("run this from the project's root");
  for (auto _ : State)
    for (const julia::Record &R : Records)
      benchmark::DoNotOptimize(cantFail(classifyArguments(R.Sig)));
  State.SetItemsProcessed(State.iterations() * Records.size());
}
BENCHMARK(juliaClassify);

/// All that `classify --abi julia` does for a line.
static void juliaReadAndCheck(benchmark::State &State) {
  std::vector<std::string> Lines = readLines();
  if (Lines.empty())
    State.SkipWithError("run this from the project's root");
  for (auto _ : State)
    for (const std::string &Line : Lines)
      benchmark::DoNotOptimize(
          cantFail(julia::classifyRecord(cantFail(julia::readRecord(Line)))));
  State.SetItemsProcessed(State.iterations() * Lines.size());
}
BENCHMARK(juliaReadAndCheck);
