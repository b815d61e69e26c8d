#include "oracle/judge/Verdict.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace llvm;

namespace abismith {

/// Lower is stronger evidence. A fault that shows when one side builds both
/// halves is that side's; one that needs both sides is only a disagreement.
static std::pair<int, Blame> weigh(const Failure &F, bool SubjectIsExact) {
  bool ByReference = F.isOnlyOf(Role::Reference);
  if (F.isBuild())
    return {0, ByReference ? Blame::Reference : Blame::Subject};
  if (F.Kind == FailureKind::Signature)
    return SubjectIsExact ? std::pair(1, Blame::Subject)
                          : std::pair(5, Blame::Disagreement);
  if (ByReference)
    return {2, Blame::Reference};
  if (F.isOnlyOf(Role::Subject))
    return {3, Blame::Subject};
  return {4, Blame::Disagreement};
}

void Verdict::conclude(bool SubjectIsExact) {
  if (Failures.empty())
    return;
  // Of equals, one that names a field says more than a crash.
  std::ranges::sort(Failures, {}, [&](const Failure &F) {
    return std::tuple(weigh(F, SubjectIsExact).first, F.Kind, F.Level, F.Caller,
                      F.Where);
  });
  Result = Outcome::Fail;
  Blamed = weigh(Failures.front(), SubjectIsExact).second;
}

std::string describeBlame(Blame Blamed, ArrayRef<Failure> Failures) {
  Role Culprit = Blamed == Blame::Reference ? Role::Reference : Role::Subject;
  std::set<std::string> Levels;
  bool AsCaller = false, AsCallee = false;
  for (const Failure &F : Failures) {
    if (Blamed == Blame::Disagreement || F.isOnlyOf(Culprit))
      Levels.insert("-O" + utostr(F.Level));
    if (F.Caller != F.Callee)
      (F.Caller == Culprit ? AsCaller : AsCallee) = true;
  }

  std::string Text;
  if (Blamed != Blame::Disagreement) {
    Text = ("the " + spell(Culprit)).str();
    if (AsCaller != AsCallee)
      Text += AsCaller ? ", as caller," : ", as callee,";
  } else if (AsCaller == AsCallee) {
    Text = "neither side alone; they disagree";
  } else {
    Text = AsCaller
               ? "neither side alone; the subject cannot call the reference"
               : "neither side alone; the reference cannot call the subject";
  }
  return Text + " at " + join(Levels, " and ");
}

} // namespace abismith
