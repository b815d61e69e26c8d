#include "fuzz/typed/Route.h"

#include "fuzz/emit/Emit.h"
#include "fuzz/findings/Reduce.h"
#include "fuzz/typed/JudgeCases.h"
#include "oracle/probe/Explain.h"

using namespace llvm;

namespace abismith {

Expected<Verdict> Route::judgeAlone(const Setup &S, const Case &C) const {
  Expected<BatchVerdict> Judged = Judge(S, C);
  if (!Judged)
    return Judged.takeError();
  return Judged->Cases.front();
}

Finding Route::describe(const Setup &Sides, const Suspect &S,
                        const Case &Core) const {
  Finding F = Finding::from(Sides, S.Seen);
  F.Title = abismith::describe(S.Failing);
  F.Generator = Generator;
  F.Case = toJSON(S.Failing);
  F.CaseFeatures = featureNames(featuresOf(S.Failing));
  F.Why.Features = featureNames(causeFeatures(Core));
  Reproduce(Sides, S, F);
  F.nameAfterCause();
  if (!S.Seen.failed())
    F.Explanation = {S.Seen.Note};
  return F;
}

static void reproduceAsSource(const Setup &, const Suspect &S, Finding &F) {
  F.setSource(emitReproducer(S.Failing));
}

static Error confirmSource(const Setup &Sides, const Suspect &S, Finding &F) {
  Program Reproducer = emitReproducer(S.Failing);
  // A rule gives its own reason.
  if (!F.Known)
    F.Explanation = explain(Sides, Reproducer, S.Seen);
  // Without the runtime's dirt, the reproducer may fail in another pairing.
  for (const Setup &With : {focusedOn(Sides, S.Seen), Sides}) {
    Expected<ProgramVerdict> Plain = judgeProgram(With, Reproducer);
    if (!Plain)
      return Plain.takeError();
    F.Confirmed = Plain->failed();
    if (F.Confirmed)
      break;
  }
  return Error::success();
}

const Route SourceRoute = {"typed", judgeCases, reproduceAsSource,
                           confirmSource};

} // namespace abismith
