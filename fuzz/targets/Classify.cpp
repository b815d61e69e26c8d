// fuzz-classify: the classifiers agree with clang on a case's signature. No
// code is generated, so every target can be tested on any machine.
#include "fuzz/emit/Emit.h"
#include "fuzz/findings/Reduce.h"
#include "fuzz/shrink/Shrink.h"
#include "fuzz/targets/Engine.h"
#include "fuzz/targets/cases/CaseInput.h"
#include "oracle/frontend/Screen.h"

using namespace llvm;
using namespace abismith;

ArrayRef<Triple> abismith::testedTriples() {
  // A planted fault need not exist on the others.
  return engineOptions().Fault.empty() ? loweredTriples()
                                       : loweredTriples().take_front();
}

/// An error means that clang did not take the declarations, as when the
/// target's <string> is not installed.
static Expected<std::optional<SignatureDifference>> compare(const Case &C) {
  const Triple &For = tripleOf(C);
  Program Source = emitDeclarations(C);
  Source.PrecompileIncludes = true;
  auto Functions = screen(Source, For, *subjectFor(For)->Classifier);
  if (!Functions)
    return Functions.takeError();
  for (ScreenedFunction &F : *Functions)
    if (F.Difference)
      return F.Difference;
  return std::nullopt;
}

static Expected<std::optional<size_t>> firstThatDiffers(ArrayRef<Case> Cases) {
  for (auto [Index, C] : enumerate(Cases))
    if (expectedToOptional(compare(C)).value_or(std::nullopt))
      return Index;
  return std::nullopt;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::optional<Case> Input = readCase(asText(Data, Size));
  if (!Input)
    return KeepOutOfCorpus;
  Case C = std::move(*Input);
  auto Outcome = expectedToOptional(compare(C));
  if (!Outcome)
    return KeepOutOfCorpus;
  countFeatures(C);
  if (!*Outcome)
    return Tested;

  C = cantFail(reduceToFixpoint(C, shrink, firstThatDiffers));
  SignatureDifference D = *orQuit(compare(C));
  fail(formatv("{0} differs on {1}: {2}\n  clang:    {3}\n  lowering: {4}",
               D.What, tripleOf(C).getArchName(), describe(C), D.Expected,
               D.Actual),
       emitDeclarations(C).textWithFlags());
}
