#include "fuzz/reduce/SameFailure.h"

#include "fuzz/findings/Reduce.h"
#include "oracle/support/Errors.h"

#include <set>

using namespace llvm;

namespace abismith {

static auto failingPairings(const Verdict &V) {
  std::set<std::tuple<Role, Role, unsigned>> Pairings;
  for (const Failure &F : V.Failures)
    if (F.isRun())
      Pairings.emplace(F.Caller, F.Callee, F.Level);
  return Pairings;
}

static bool isSame(const ProgramVerdict &Wanted, const ProgramVerdict &V) {
  if (!V.failed())
    return false;
  auto Traits = [](const ProgramVerdict &Of) {
    const Failure &First = Of.Failures.front();
    Exit Model = Of.Model.value_or(Exit());
    return std::tuple(Of.Blamed, First.Kind, gistOf(First), failingPairings(Of),
                      Model.How, Model.Code);
  };
  return Traits(Wanted) == Traits(V);
}

Expected<SameFailure> SameFailure::create(const Setup &S,
                                          const Program &Original,
                                          const ProgramVerdict &Seen,
                                          const JudgeOptions &How,
                                          ArrayRef<SideRef> Controls) {
  SameFailure Test(narrowedTo(S, Seen), Seen, How);
  erase_if(Test.Wanted.Failures, [&](const Failure &F) {
    return !is_contained(Test.Sides.Levels, F.Level);
  });
  Test.TwoHalves = Original.hasTwoHalves();
  Test.Runs = !failingPairings(Test.Wanted).empty();
  if (Error Problem = Test.findWitness(S, Original, Controls))
    return Problem;

  if (Error Problem = findWarnings(S, Original).moveInto(Test.Tolerated))
    return Problem;
  if (Test.Runs) {
    Expected<Complaints> Found = runSanitizers(S, Original, Seen.Model);
    if (!Found)
      return Found.takeError();
    Test.Tolerated.merge(*Found);
  }
  return Test;
}

Error SameFailure::findWitness(const Setup &S, const Program &Original,
                               ArrayRef<SideRef> Controls) {
  const Failure &First = Wanted.Failures.front();
  if (!First.isRun() || First.Kind == FailureKind::Link)
    return Error::success();
  if (Original.Lang != Language::IR) {
    constexpr size_t PairingsPerLevel = 4;
    if (failingPairings(Wanted).size() < PairingsPerLevel * Sides.Levels.size())
      return Error::success();
    return inputError(
        "{0} fails in every pairing, so nothing shows that it is right. Name a "
        "compiler that passes it, as in --subject cc:gcc-12",
        Original.Name);
  }
  for (const SideRef &Lowering : Controls) {
    Control.emplace(S).Subject = Lowering;
    Expected<bool> Passes = passesUnderControl(Original);
    if (!Passes || *Passes)
      return Passes.takeError();
  }
  return inputError("{0} fails under every built-in lowering, so nothing shows "
                    "that it is right",
                    Original.Name);
}

Expected<bool> SameFailure::passesUnderControl(const Program &P) const {
  if (!Control)
    return true;
  Expected<ProgramVerdict> V = judgeProgram(*Control, P, How);
  if (!V)
    return V.takeError();
  return V->Executed && !V->failed();
}

Expected<bool> SameFailure::isTolerated(Expected<Complaints> Found) const {
  if (!Found)
    return Found.takeError();
  return all_of(*Found, [&](const auto &Complaint) {
    auto Known = Tolerated.find(Complaint.first);
    return Known != Tolerated.end() && Complaint.second <= Known->second;
  });
}

Expected<bool> SameFailure::holdsFor(const Program &Candidate) const {
  if (Runs && Candidate.hasTwoHalves() != TwoHalves)
    return false;
  // The cheap steps come first, and most candidates do not even parse.
  Expected<ProgramVerdict> V = judgeProgram(Sides, Candidate, How);
  if (!V)
    return V.takeError();
  if (!isSame(Wanted, *V))
    return false;
  Expected<bool> Holds = passesUnderControl(Candidate);
  if (Holds && *Holds)
    Holds = isTolerated(findWarnings(Sides, Candidate));
  if (Holds && *Holds && Runs)
    Holds = isTolerated(runSanitizers(Sides, Candidate, V->Model));
  return Holds;
}

} // namespace abismith
