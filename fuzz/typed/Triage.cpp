#include "fuzz/typed/Triage.h"

#include "fuzz/findings/Reduce.h"
#include "fuzz/shrink/Shrink.h"
#include "fuzz/typed/CaseReducer.h"
#include "fuzz/typed/JudgeCases.h"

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

using Clock = std::chrono::steady_clock;

bool anyCase(const Case &) { return true; }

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
    // Setting aside takes a batch of its own, so it waits until the suspects
    // that are plainly new have brought all the accounts that they will.
    auto Urgency = [&](const Suspect &S) {
      return std::pair(accountFor(S) != nullptr, leafCount(S.Failing));
    };
    while (!Suspects.empty()) {
      if (all_of(Suspects, [&](const Suspect &S) { return accountFor(S); }))
        if (Error Problem = setAsideKnown(Suspects))
          return Problem;
      if (Suspects.empty())
        break;
      auto Next = std::ranges::min_element(Suspects, {}, Urgency);
      Suspect Chosen = std::move(*Next);
      Suspects.erase(Next);
      if (Error Problem = report(std::move(Chosen)))
        return Problem;
    }
    return Error::success();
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

      Expected<BatchVerdict> Judged = Via.Judge(Sides, Stripped);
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
    Clock::time_point Start = Clock::now();
    Expected<Suspect> Small =
        CaseReducer(Sides, Via, A.Needs, A.ByRule->Kinds).reduce(S, anyCase);
    if (!Small)
      return Small.takeError();
    return publish(*Small, describe(*Small), *A.ByRule, Start);
  }

  Finding describe(const Suspect &S) const {
    return Via.describe(Sides, S, S.Failing);
  }

  /// Remembers \p Face as another form of a cause that is reported otherwise,
  /// or a campaign with feedback would reduce it for ever.
  void avoid(const Suspect &Face) {
    Cause Why = describe(Face).Why;
    remember(Why);
    Send({.Avoid = Why});
  }

  /// A failure that no account fits may still shrink into one that does. With
  /// feedback, the smallest form outside the accounts is found first.
  Expected<Suspect> reduceNew(const Suspect &S) {
    CaseReducer Reducer(Sides, Via);
    Expected<Suspect> Outside = Reducer.reduce(S, [&](const Case &C) {
      return !Feedback || !accountFor({C, S.Seen});
    });
    if (!Outside)
      return Outside;
    Expected<Suspect> Small =
        Feedback ? Reducer.reduce(*Outside, anyCase) : *Outside;
    if (!Small)
      return Small;
    if (accountFor(*Small) && !accountFor(*Outside))
      avoid(*Outside);

    Expected<std::optional<Suspect>> Felt = Reducer.provoke(*Small);
    if (!Felt)
      return Felt.takeError();
    if (!*Felt)
      return Small;
    avoid(*Small);
    return CaseReducer(Sides, Via).reduce(**Felt, anyCase);
  }

  Error corroborate(const Suspect &S, Finding &F) const {
    if (Error Problem = Via.Confirm(Sides, S, F))
      return Problem;
    for (const Setup &Other : Options.Others) {
      Expected<Verdict> V = Via.judgeAlone(Other, S.Failing);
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

  /// Even an empty message withdraws the suspect.
  void reportFlaky(const Suspect &S) {
    Message Note;
    // A timeout that does not repeat says only that the machine was busy.
    if (S.Seen.failed() &&
        !is_contained({FailureKind::Hang, FailureKind::CompilerHang},
                      S.Seen.Failures.front().Kind))
      Note.Found.emplace(describe(S)).Flaky = true;
    Send(Note);
  }

  Error report(Suspect S) {
    Clock::time_point Start = Clock::now();
    if (S.Seen.failed())
      Send({.Suspect = describe(S)});
    Expected<Verdict> Again =
        Via.judgeAlone(focusedOn(Sides, S.Seen), S.Failing);
    if (Again && !failsAlike(S.Seen, *Again)) {
      Again = Via.judgeAlone(Sides, S.Failing);
      if (Again && Again->Result != S.Seen.Result) {
        reportFlaky(S);
        return Error::success();
      }
      if (Again)
        S.Seen = *Again;
    }
    if (!Again)
      return Again.takeError();

    Expected<Suspect> Small = reduceNew(S);
    Expected<Suspect> Shown =
        Small ? CaseReducer(Sides, Via).illustrate(*Small) : Small.takeError();
    if (!Shown)
      return Shown.takeError();
    return publish(*Shown, Via.describe(Sides, *Shown, Small->Failing),
                   Options.Rules, Start);
  }

  /// Sends \p F, the finding of the reduced \p S.
  Error publish(const Suspect &S, Finding F, ArrayRef<Rule> Rules,
                Clock::time_point Start) {
    F.Reduced = true;
    if (S.Seen.failed()) {
      applyRules(Rules, F);
      if (Error Problem = corroborate(S, F))
        return Problem;
    }
    F.ReductionSeconds =
        std::chrono::duration<double>(Clock::now() - Start).count();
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

} // namespace

Error triage(const ExplorerOptions &Options, const Assignment &Work,
             std::vector<Suspect> Suspects, Messenger Send, const Route &Via) {
  return Triager(Options, Work, Send, Via).run(std::move(Suspects));
}

} // namespace abismith
