#include "fuzz/typed/Triage.h"

#include "fuzz/emit/Emit.h"
#include "fuzz/findings/Reduce.h"
#include "fuzz/shrink/Shrink.h"
#include "fuzz/typed/JudgeCases.h"
#include "oracle/probe/Explain.h"

#include "llvm/ADT/DenseSet.h"

#include <set>

using namespace llvm;

namespace abismith {
namespace {

/// Something that may account for a failure: a rule, or an earlier finding.
struct Account {
  FeatureSet Needs;
  const Rule *ByRule = nullptr;
  Cause ByFinding;

  bool fits(const Suspect &S) const {
    bool Alike =
        ByRule ? S.Seen.failed() &&
                     ByRule->covers(S.Seen.Failures.front().Kind, S.Seen.Blamed)
               : ByFinding.resembles({symptomOf(S.Seen), S.Seen.Blamed});
    return Alike && featuresOf(S.Failing).hasAll(Needs);
  }
};

/// The sides at the one level that shows \p V.
Setup atFailingLevel(const Setup &Sides, const Verdict &V) {
  Setup Narrow = Sides;
  Narrow.Levels = {V.failed() ? V.Failures.front().Level : Sides.Levels[0]};
  Narrow.WantsForeignIR = V.failed() && !V.Failures.front().isRun();
  return Narrow;
}

/// A pointer into a dead frame shows at a glance that an object was moved, so
/// such a failure is reduced before others, and stays one.
bool showsDeadFrame(const Verdict &V) {
  return V.failed() &&
         StringRef(V.Failures.front().Actual).contains("dead stack frame");
}

class Triager {
public:
  Triager(const ExplorerOptions &Options, const Assignment &Work,
          Messenger Send, const Route &Via)
      : Options(Options), Sides(Options.Sides), Send(Send), Via(Via),
        Feedback(Work.Feedback),
        Fired(Work.FiredRules.begin(), Work.FiredRules.end()) {
    for (const Rule &R : Options.Rules)
      if (R.Generator == Via.Generator && R.concerns(Sides))
        if (auto Needs = featuresNamed(R.Features); Needs && !Needs->empty())
          Accounts.push_back({*Needs, &R});
    for (const Cause &C : Work.Causes)
      remember(C);
  }

  Error run(std::vector<Suspect> Suspects) {
    while (true) {
      if (Error Problem = setAsideKnown(Suspects))
        return Problem;
      if (Suspects.empty())
        return Error::success();
      auto Next = min_element(Suspects, [](const Suspect &A, const Suspect &B) {
        return std::pair(!showsDeadFrame(A.Seen), leafCount(A.Failing)) <
               std::pair(!showsDeadFrame(B.Seen), leafCount(B.Failing));
      });
      Suspect Chosen = std::move(*Next);
      Suspects.erase(Next);
      if (Error Problem = report(std::move(Chosen), /*Keeping=*/{}))
        return Problem;
    }
  }

private:
  void remember(const Cause &C) {
    if (std::optional<FeatureSet> Needs = featuresNamed(C.Features))
      Accounts.push_back({*Needs, nullptr, C});
  }

  const Account *accountFor(const Suspect &S) const {
    auto Found = find_if(Accounts, [&](const Account &A) { return A.fits(S); });
    return Found == Accounts.end() ? nullptr : &*Found;
  }

  /// Leaves only suspects that no account fits, some of them stripped of the
  /// features of those that did.
  Error setAsideKnown(std::vector<Suspect> &Suspects) {
    // Taking one feature away can bring back another, so this is bounded.
    constexpr int MaxRounds = 8;
    std::vector<Suspect> Open = std::exchange(Suspects, {});
    for (int Round = 0; !Open.empty() && Round < MaxRounds; ++Round) {
      std::vector<Case> Stripped;
      std::vector<std::pair<Suspect, size_t>> Doubted;
      for (Suspect &S : std::exchange(Open, {})) {
        const Account *A = accountFor(S);
        if (!A) {
          Suspects.push_back(std::move(S));
          continue;
        }
        for (Feature F : A->Needs.list())
          if (std::optional<Case> Variant = without(S.Failing, F))
            Stripped.push_back(std::move(*Variant));
        Doubted.emplace_back(std::move(S), Stripped.size());
      }

      Expected<BatchVerdict> Judged = Via.Judge(Sides, Stripped, Depth::Run);
      if (!Judged)
        return Judged.takeError();
      size_t At = 0;
      for (auto &[S, End] : Doubted) {
        while (At < End && Judged->Cases[At].Result != S.Seen.Result)
          ++At;
        if (At < End)
          Open.push_back({Stripped[At], Judged->Cases[At]});
        else if (Error Problem = illustrateRule(S))
          return Problem;
        At = End;
      }
    }
    append_range(Suspects, Open);
    return Error::success();
  }

  /// A rule that accounts for a failure gets one reduced finding in a run.
  Error illustrateRule(const Suspect &S) {
    const Account A = *accountFor(S);
    if (!A.ByRule || !Fired.insert(A.ByRule->Name).second)
      return Error::success();
    return report(S, A);
  }

  Expected<Verdict> judgeAlone(const Setup &With, const Case &C) const {
    Expected<BatchVerdict> Judged = Via.Judge(With, C, Depth::Run);
    if (!Judged)
      return Judged.takeError();
    return Judged->Cases.front();
  }

  Finding describeSuspect(const Suspect &S) const {
    Finding F = Finding::from(Sides, S.Seen);
    F.Title = describe(S.Failing);
    F.Generator = Via.Generator;
    F.Case = toJSON(S.Failing);
    F.CaseFeatures = featureNames(featuresOf(S.Failing));
    F.Why.Features = featureNames(causeFeatures(S.Failing));
    Via.Reproduce(Sides, S, F);
    F.nameAfterCause();
    if (!S.Seen.failed())
      F.Explanation = {S.Seen.Note};
    return F;
  }

  /// Reduces \p S through the cases that \p MayVisit. \p Passed gathers those
  /// that did not fail alike, so that none is judged twice.
  Expected<Suspect> reduce(const Suspect &S, const Account &Keeping,
                           DenseSet<uint64_t> &Passed,
                           function_ref<bool(const Case &)> MayVisit) const {
    Setup Narrow = atFailingLevel(Sides, S.Seen);
    Symptom Shows = symptomOf(S.Seen);
    bool OfSubjectAlone =
        Shows == Symptom::Refusal ||
        (Shows == Symptom::Build && S.Seen.Blamed == Blame::Subject);
    Depth How = OfSubjectAlone ? Depth::BuildSubject : Depth::Run;
    // Each case that crashes a compiler splits its batch, so those stay small.
    size_t Stride = Shows == Symptom::Build ? 4 : SIZE_MAX;
    Verdict Last = S.Seen;
    auto Shrink = [&](const Case &C) {
      std::vector<Case> Candidates = shrink(C);
      FeatureSet Barred = Via.NeverGained - featuresOf(C);
      erase_if(Candidates, [&](const Case &Candidate) {
        FeatureSet Has = featuresOf(Candidate);
        return Passed.contains(caseHash(Candidate)) ||
               !Has.hasAll(Keeping.Needs) || Has.hasAny(Barred) ||
               !MayVisit(Candidate);
      });
      return Candidates;
    };
    auto FirstFailing =
        [&](ArrayRef<Case> Batch) -> Expected<std::optional<size_t>> {
      std::optional<size_t> First;
      for (size_t At = 0; !First && At < Batch.size();) {
        ArrayRef<Case> Some = Batch.drop_front(At).take_front(Stride);
        Expected<BatchVerdict> Judged = Via.Judge(Narrow, Some, How);
        if (!Judged)
          return Judged.takeError();
        for (auto [C, V] : zip(Some, Judged->Cases)) {
          if (!failsAlike(S.Seen, V) ||
              (showsDeadFrame(S.Seen) && !showsDeadFrame(V)) ||
              (Keeping.ByRule && !Keeping.fits({C, V}))) {
            Passed.insert(caseHash(C));
          } else if (!First) {
            First = At;
            Last = V;
          }
          ++At;
        }
      }
      if (First && Last.failed() && !Keeping.ByRule)
        Send({.Suspect = describeSuspect({Batch[*First], Last})});
      return First;
    };
    Expected<Case> Smallest = reduceToFixpoint(S.Failing, Shrink, FirstFailing);
    if (!Smallest)
      return Smallest.takeError();
    return Suspect{*Smallest, Last};
  }

  /// A failure that no account fits may still shrink into one that does. With
  /// feedback, the smallest form outside the accounts is then remembered as
  /// another face of that cause, or the campaign would reduce it for ever.
  Expected<Suspect> reduceFully(const Suspect &S, const Account &Keeping) {
    DenseSet<uint64_t> Passed;
    Expected<Suspect> Outside = reduce(S, Keeping, Passed, [&](const Case &C) {
      return !Feedback || Keeping.ByRule || !accountFor({C, S.Seen});
    });
    if (!Outside)
      return Outside;
    Expected<Suspect> Small =
        reduce(*Outside, Keeping, Passed, [](const Case &) { return true; });
    if (!Small)
      return Small;
    if (accountFor(*Small) && !accountFor(*Outside)) {
      Cause Face = describeSuspect(*Outside).Why;
      remember(Face);
      Send({.Avoid = Face});
    }

    // The finding tells of every level, unless another has a different failure.
    Expected<Verdict> Whole = judgeAlone(Sides, Small->Failing);
    if (!Whole)
      return Whole.takeError();
    if (failsAlike(S.Seen, *Whole))
      Small->Seen = std::move(*Whole);
    return Small;
  }

  Error corroborate(const Suspect &S, Finding &F) const {
    if (Error Problem = Via.Confirm(Sides, S, F))
      return Problem;
    for (const Setup &Other : Options.Others) {
      Expected<Verdict> V = judgeAlone(Other, S.Failing);
      if (!V)
        return V.takeError();
      if (any_of(V->Failures, [&](const Failure &Theirs) {
            return F.Why.Blamed == Blame::Reference
                       ? Theirs.isOnlyOf(Role::Subject)
                       : failsAlike(S.Seen, *V);
          }))
        F.SharedBy.push_back(Other.Subject->Name);
    }
    return Error::success();
  }

  Error report(Suspect S, const Account &Keeping) {
    auto Start = std::chrono::steady_clock::now();
    if (S.Seen.failed() && !Keeping.ByRule)
      Send({.Suspect = describeSuspect(S)});
    Expected<Verdict> Again = judgeAlone(Sides, S.Failing);
    if (!Again)
      return Again.takeError();
    if (Again->Result != S.Seen.Result) {
      Finding F = describeSuspect(S);
      F.Flaky = true;
      // A timeout that does not repeat says only that the machine was busy.
      bool Slow =
          F.Kind == FailureKind::Hang || F.Kind == FailureKind::CompilerHang;
      if (S.Seen.failed() && !Slow && !Keeping.ByRule)
        Send({.Found = std::move(F)});
      return Error::success();
    }
    if (!Keeping.ByRule)
      S.Seen = std::move(*Again);

    Expected<Suspect> Small = reduceFully(S, Keeping);
    if (!Small)
      return Small.takeError();
    Finding F = describeSuspect(*Small);
    F.Reduced = true;
    if (S.Seen.failed()) {
      if (Error Problem = corroborate(*Small, F))
        return Problem;
      applyRules(Keeping.ByRule ? *Keeping.ByRule : ArrayRef(Options.Rules), F);
    }
    F.ReductionSeconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
            .count();
    if (!F.Known)
      remember(F.Why);
    Send({.Found = std::move(F)});
    return Error::success();
  }

  const ExplorerOptions &Options;
  const Setup &Sides;
  Messenger Send;
  const Route &Via;
  bool Feedback;
  std::vector<Account> Accounts;
  std::set<std::string> Fired;
};

void reproduceAsSource(const Setup &, const Suspect &S, Finding &F) {
  F.setSource(emitReproducer(S.Failing));
}

Error confirmSource(const Setup &Sides, const Suspect &S, Finding &F) {
  Program Reproducer = emitReproducer(S.Failing);
  F.Explanation = explain(Sides, Reproducer, S.Seen);
  Expected<ProgramVerdict> Plain =
      judgeProgram(atFailingLevel(Sides, S.Seen), Reproducer);
  if (!Plain)
    return Plain.takeError();
  F.Confirmed = Plain->failed();
  return Error::success();
}

} // namespace

const Route SourceRoute = {"typed", judgeCases, reproduceAsSource,
                           confirmSource};

Error triage(const ExplorerOptions &Options, const Assignment &Work,
             std::vector<Suspect> Suspects, Messenger Send, const Route &Via) {
  return Triager(Options, Work, Send, Via).run(std::move(Suspects));
}

} // namespace abismith
