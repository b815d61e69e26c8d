// Output folders with made-up runs.
#pragma once

#include "harness/history/History.h"

#include <gmock/gmock.h>

namespace abismith {

inline Finding sampleFinding(const std::string &Id,
                             std::vector<std::string> Features = {"union"}) {
  return {.Id = Id,
          .Why = {.Features = std::move(Features)},
          .Subject = {"lowering"},
          .SharedBy = {"lowering"},
          .Target = "x86_64-linux-gnu",
          .Generator = "typed",
          .Source = "int main(void) { return 1; }\n",
          .Extension = ".c",
          .Reduced = true};
}

struct TestFolder {
  ScratchFolder Scratch = llvm::cantFail(ScratchFolder::create());
  std::unique_ptr<Store> Data =
      llvm::cantFail(Store::open(Scratch.path(), Store::Create));

  /// A finished run, which started a day after the one before.
  static Summary nextRun(const std::string &Group = "") {
    static double Clock = 1.8e9;
    Summary Run = Summary::begin("fuzz", Group);
    Run.Started = Clock += 86400;
    Run.Finished = true;
    Run.Subjects = {{{"lowering"}}};
    return Run;
  }

  void add(Summary Run, const Measurements &Values = {}) {
    for (Finding &F : Run.Findings)
      llvm::cantFail(Data->addFinding(F));
    llvm::cantFail(Data->saveRun(Run));
    llvm::cantFail(Data->saveMeasurements(Run, Values));
  }

  void addFailing(std::vector<Finding> Findings,
                  const Measurements &Values = {}) {
    Summary Run = nextRun();
    Run.Findings = std::move(Findings);
    add(Run, Values);
  }

  void addReplay(const std::string &Id, Sighting Seen,
                 const Measurements &Values = {}) {
    Summary Run = nextRun();
    Run.sight(Id, Seen);
    add(Run, Values);
  }

  History history() const { return llvm::cantFail(History::load(*Data)); }
  std::string outcome() const {
    Round Last = history().Rounds.back();
    return (spell(Last.conclusion()) + ": " + Last.describe()).str();
  }
};

} // namespace abismith
