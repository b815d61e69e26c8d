#include "fuzz/typed/CaseReducer.h"

#include "fuzz/case/Normalise.h"
#include "fuzz/findings/Reduce.h"
#include "fuzz/shrink/Shrink.h"

using namespace llvm;

namespace abismith {

/// The top bit is dropped because DenseSet reserves two keys.
static uint64_t keyOf(const Case &C) { return caseHash(C) >> 1; }

bool CaseReducer::failsAsWanted(const Verdict &Original,
                                const Verdict &V) const {
  return failsAlike(Original, V) &&
         (Kinds.empty() || is_contained(Kinds, V.Failures.front().Kind));
}

std::vector<Case> CaseReducer::simplerThan(const Case &C,
                                           Bounds MayVisit) const {
  FeatureSet Barred = Via.NeverGained - featuresOf(C);
  auto IsAllowed = [&](const Case &Candidate) {
    FeatureSet Has = featuresOf(Candidate);
    return Has.hasAll(Needs) && !Has.hasAny(Barred) &&
           !Passed.contains(keyOf(Candidate)) && MayVisit(Candidate);
  };
  std::vector<Case> Candidates = shrink(C);
  erase_if(Candidates, std::not_fn(IsAllowed));
  if (Needs.empty() || Candidates.empty())
    return Candidates;

  // What is needed is often all that is needed, which saves every step between.
  Case Leap = Candidates.front();
  while (true) {
    std::vector<Case> Next = shrink(Leap);
    auto Allowed = find_if(Next, IsAllowed);
    if (Allowed == Next.end())
      break;
    Leap = std::move(*Allowed);
  }
  if (Leap != Candidates.front())
    Candidates.insert(Candidates.begin(), std::move(Leap));
  return Candidates;
}

Expected<Suspect> CaseReducer::descend(const Setup &With, Suspect S,
                                       Bounds MayVisit) {
  // Each case that crashes a compiler splits its batch, so those stay small.
  size_t Stride = symptomOf(S.Seen) == Symptom::Build ? 4 : SIZE_MAX;
  auto FirstFailing =
      [&](ArrayRef<Case> Batch) -> Expected<std::optional<size_t>> {
    std::optional<size_t> First;
    for (size_t At = 0; !First && At < Batch.size();) {
      ArrayRef<Case> Some = Batch.drop_front(At).take_front(Stride);
      Expected<BatchVerdict> Judged = Via.Judge(With, Some);
      if (!Judged)
        return Judged.takeError();
      for (auto [C, V] : zip(Some, Judged->Cases)) {
        if (!failsAsWanted(S.Seen, V)) {
          Passed.insert(keyOf(C));
        } else if (!First) {
          First = At;
          S.Seen = V;
        }
        ++At;
      }
    }
    return First;
  };
  auto Shrink = [&](const Case &C) { return simplerThan(C, MayVisit); };
  if (Error Problem =
          reduceToFixpoint(S.Failing, Shrink, FirstFailing).moveInto(S.Failing))
    return Problem;
  return S;
}

Expected<Suspect> CaseReducer::reduce(const Suspect &S, Bounds MayVisit) {
  // One pairing is enough to follow a failure, but not to place the blame. If
  // that has changed on the way, the way is gone again with all four.
  Setup Focused = focusedOn(Sides, S.Seen), AtLevel = Sides;
  AtLevel.Levels = Focused.Levels;
  AtLevel.WantsForeignIR = Focused.WantsForeignIR;
  Suspect Small;
  for (const Setup &With : {Focused, AtLevel}) {
    if (Error Problem = descend(With, S, MayVisit).moveInto(Small))
      return Problem;
    if (Small.Failing == Settled)
      return S;
    for (const Setup &Check : {Sides, AtLevel}) {
      Expected<Verdict> Whole = Via.judgeAlone(Check, Small.Failing);
      if (!Whole)
        return Whole.takeError();
      if (failsAsWanted(S.Seen, *Whole)) {
        Settled = Small.Failing;
        return Suspect{Small.Failing, std::move(*Whole)};
      }
    }
  }
  // It fails only in some company, so the first verdict is the one to trust.
  return S;
}

Expected<std::optional<Suspect>> CaseReducer::provoke(const Suspect &S) const {
  if (!S.Seen.failed() || S.Seen.Blamed != Blame::Disagreement ||
      S.Seen.Failures.front().Kind != FailureKind::Signature)
    return std::nullopt;
  // What follows a misplaced argument is misplaced too.
  std::vector<Case> Tries;
  for (model::Scalar Last :
       {model::Scalar::Int, model::Scalar::SChar, model::Scalar::Double})
    for (bool PassResult : {false, true}) {
      Case &C = Tries.emplace_back(S.Failing);
      if (PassResult)
        C.Arguments.push_back({C.Result});
      C.Arguments.push_back({model::scalarType(Last)});
      model::normalise(C);
    }
  Expected<BatchVerdict> Judged = Via.Judge(Sides, Tries);
  if (!Judged)
    return Judged.takeError();
  for (auto [C, V] : zip(Tries, Judged->Cases))
    if (V.failed() && V.Blamed == Blame::Disagreement &&
        V.Failures.front().isRun())
      return Suspect{C, V};
  return std::nullopt;
}

Expected<Suspect> CaseReducer::illustrate(const Suspect &S) const {
  auto IsMove = [](const Verdict &V) {
    return V.failed() && V.Failures.front().Kind == FailureKind::Identity;
  };
  if (!IsMove(S.Seen) || featuresOf(S.Failing).has(Feature::SelfPointer))
    return S;
  Case Pointing = S.Failing;
  eachSlot(Pointing, [](model::Type &Slot) {
    model::eachType(Slot, [](model::Type &T) {
      T.Class.SelfPointer = T.Class != model::ClassParts();
    });
  });
  model::normalise(Pointing);
  Expected<Verdict> V = Via.judgeAlone(Sides, Pointing);
  if (!V)
    return V.takeError();
  bool ShowsMore = failsAlike(S.Seen, *V) && IsMove(*V) &&
                   V->Failures.front().Where != S.Seen.Failures.front().Where;
  return ShowsMore ? Suspect{Pointing, *V} : S;
}

} // namespace abismith
