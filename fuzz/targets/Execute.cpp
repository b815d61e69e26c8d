// fuzz-execute: the oracle's verdict on a case, on this machine.
#include "fuzz/emit/Emit.h"
#include "fuzz/targets/Engine.h"
#include "fuzz/targets/cases/CaseInput.h"
#include "fuzz/typed/JudgeCases.h"
#include "fuzz/typed/Triage.h"
#include "oracle/build/Backend.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace abismith;

ArrayRef<Triple> abismith::testedTriples() {
  static const Triple Host = orQuit(resolveTarget(""));
  return Host;
}

static ExplorerOptions makeOptions() {
  initialiseBackend();
  const Triple &Host = testedTriples().front();
  return {.Sides = {.Reference = makeClangSide(Host),
                    .Subject = subjectFor(Host),
                    .Machine = orQuit(Platform::create(Host, /*Runner=*/""))},
          .Rules = orQuit(loadRules(engineOptions().Known))};
}

/// The oracle lowers in a child, whose coverage and sanitizer reports libFuzzer
/// would not see.
static void lowerHere(const Setup &S, const Case &C) {
  Program Source = emitBatch(C);
  Source.PrecompileIncludes = true;
  for (bool Callee : {false, true}) {
    LLVMContext Context;
    Context.setDiscardValueNames(true);
    auto Translations = translate(
        Source, {S.Machine->triple(), S.Levels, Lifting::Full, Callee},
        Context);
    for (Translation &T : orQuit(std::move(Translations)))
      consumeError(lowerModule(*T.ValueForm).takeError());
  }
}

static void failIfNew(const Message &Note) {
  if (!Note.Found || Note.Found->Known || Note.Found->Flaky)
    return;
  const Finding &F = *Note.Found;
  const Failure &First = F.Failures.front();
  std::string Text =
      formatv("{0}: {1}\n  blame:    {2}\n  where:    {3}\n  expected: {4}\n"
              "  actual:   {5}\n",
              spell(F.Kind), F.Title, describeBlame(F.Why.Blamed, F.Failures),
              First.Where, First.Expected, First.Actual);
  for (const std::string &Line : F.Explanation)
    Text += "  why:      " + Line + "\n";
  fail(Text + "\nrule:\n" + StringRef(suggestRule(F)).rtrim(), F.Source);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const ExplorerOptions Options = makeOptions();
  std::optional<Case> Input = readCase(asText(Data, Size));
  if (!Input)
    return KeepOutOfCorpus;
  Case C = std::move(*Input);
  Verdict V = orQuit(judgeCases(Options.Sides, C)).Cases.front();
  if (V.Result == Outcome::Agree) {
    lowerHere(Options.Sides, C);
    countFeatures(C);
    return Tested;
  }

  if (V.failed()) {
    // No rule needs a reduced finding to illustrate it here.
    auto Fired = map_to_vector(Options.Rules, [](auto &R) { return R.Name; });
    if (Error Problem =
            triage(Options, {.FiredRules = Fired}, {{C, V}}, failIfNew))
      quit(std::move(Problem));
  }
  return KeepOutOfCorpus;
}
