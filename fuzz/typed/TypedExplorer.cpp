// The typed generator in a campaign.
#include "fuzz/emit/Emit.h"
#include "fuzz/generate/Generate.h"
#include "fuzz/mutate/Mutate.h"
#include "fuzz/typed/Coverage.h"
#include "fuzz/typed/JudgeCases.h"
#include "fuzz/typed/Triage.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {
namespace {

/// Out of a hundred guided candidates, those made from the corpus.
constexpr unsigned MutatedPercent = 25, CrossedPercent = 10;
/// Screening costs about a thirtieth of running, so this many cases screened
/// for each one run take a small share of the time.
constexpr unsigned ScreenedPerExecuted = 2;

class TypedExplorer : public Explorer {
public:
  TypedExplorer(const ExplorerOptions &Options, const Policy &Shape)
      : Options(Options), Shape(Shape) {
    SmallestBatch = 32;
    LargestBatch = Options.ScreenOnly ? 4096 : 1024;
    // Linking and starting an emulator cost seconds for each batch.
    if (!Options.Sides.Machine->isNative() && !Options.ScreenOnly) {
      SmallestBatch = 128;
      LongestBatchSeconds = 25;
    }
  }

  Error explore(const Assignment &Work, Messenger Send) const override {
    const Target *Classifier = Options.Sides.Subject->Classifier;
    // Screening does not steer, so it would find a fault of ours again and
    // again.
    auto IsOurs = [](const Cause &C) { return C.Blamed == Blame::Subject; };
    std::vector<Case> Cases, Screened;
    (Options.ScreenOnly ? Screened : Cases) = choose(Work);
    if (Classifier && Work.Feedback && Shape.Kind == Profile::All &&
        !Options.ScreenOnly && none_of(Work.Causes, IsOurs))
      for (unsigned I = 1; I <= ScreenedPerExecuted * Work.Count; ++I)
        Screened.push_back(
            generate(Work.Seed,
                     Work.First + Work.Count * Assignment::Spread - I, Shape));

    if (!Screened.empty()) {
      auto Odd = screenCases(Options.Sides, *Classifier, Screened);
      if (!Odd)
        return Odd.takeError();
      for (unsigned Position : *Odd)
        Cases.push_back(Screened[Position]);
      Message Note;
      Note.Done.Screened = Screened.size() - Odd->size();
      if (Options.ScreenOnly)
        Note.Done.AggregateReturns = count_if(Screened, returnsAggregate);
      Send(Note);
    }
    return run(Work, Cases, Send);
  }

  Error replay(ArrayRef<json::Value> Stored, Messenger Send) const override {
    std::vector<Case> Cases;
    for (const json::Value &Value : Stored) {
      Expected<Case> C = caseFromJSON(Value);
      if (!C && Stored.size() == 1)
        return C.takeError();
      if (!C) {
        Send({.Warning = "skipped a stored case: " + toString(C.takeError())});
        continue;
      }
      Cases.push_back(std::move(*C));
      if (Cases.back().Target != Shape.Target)
        return inputError(
            "the case is for another target; name it in --target");
    }
    return run({}, Cases, Send);
  }

  Expected<bool> learn(const json::Value &Value) override {
    Expected<Case> C = caseFromJSON(Value);
    if (!C)
      return C.takeError();
    if (C->Target != Shape.Target || !Reached.add(featuresOf(*C)))
      return false;
    Corpus.push_back(std::move(*C));
    return true;
  }

  uint64_t coverage() const override { return Reached.pairs(); }

private:
  Case candidate(uint64_t Seed, uint64_t Index) const {
    Random R(~Seed, Index);
    unsigned Roll = R.below(100);
    if (!Options.Guided || Corpus.empty() || Shape.Kind == Profile::Plain ||
        Roll >= MutatedPercent + CrossedPercent)
      return generate(Seed, Index, Shape);
    const Case &Parent = R.oneOf(Corpus);
    return Roll < MutatedPercent ? mutate(Parent, R, Shape)
                                 : crossover(Parent, R.oneOf(Corpus), R, Shape);
  }

  std::vector<Case> choose(const Assignment &Work) const {
    std::vector<Case> Cases;
    if (!Work.Feedback) {
      for (unsigned I = 0; I < Work.Count; ++I)
        Cases.push_back(generate(Work.Seed, Work.First + I, Shape));
      return Cases;
    }

    // Where the reference is wrong only some of the time, the subject can still
    // be tested, so a share of those cases stays.
    std::vector<std::pair<FeatureSet, bool>> Avoided;
    for (const Cause &C : Work.Causes)
      if (auto Needs = featuresNamed(C.Features); Needs && !Needs->empty())
        Avoided.emplace_back(*Needs, C.Blamed == Blame::Reference &&
                                         C.Shows == Symptom::Behaviour);
    bool Picky =
        Options.Guided && Shape.Kind == Profile::All && !Options.ScreenOnly;
    Coverage Hoped = Reached;
    // The upper half of the assignment's range is for screening.
    const uint64_t End = Work.First + Work.Count * Assignment::Spread / 2;
    for (uint64_t Index = Work.First; Cases.size() < Work.Count; ++Index) {
      Case C = candidate(Work.Seed, Index);
      bool MustTake = End - Index <= Work.Count - Cases.size();
      if (!MustTake && (Picky || !Avoided.empty())) {
        FeatureSet Has = featuresOf(C);
        if (any_of(Avoided, [&](const auto &Entry) {
              auto [Needs, ShareStays] = Entry;
              return Has.hasAll(Needs) && !(ShareStays && Index % 4 == 0);
            }))
          continue;
        // A case with no new pair of features may still have a new shape.
        if (Picky && !Hoped.add(Has) && Index % 3 != 0)
          continue;
      }
      Cases.push_back(std::move(C));
    }
    return Cases;
  }

  Error run(const Assignment &Work, ArrayRef<Case> Cases,
            Messenger Send) const {
    Expected<BatchVerdict> Judged = judgeCases(Options.Sides, Cases);
    if (!Judged)
      return Judged.takeError();

    Message Report{Counts{Judged->Counts}};
    Coverage Now = Reached;
    std::array<uint64_t, FeatureCount> Seen{};
    std::vector<Suspect> Suspects;
    for (auto [C, V] : zip(Cases, Judged->Cases)) {
      Report.Done.add(V);
      if (!Work.Feedback)
        Report.measure(formatv("case {0:x-12}", caseHash(C) >> 16).str(), V);
      if (V.Result == Outcome::Invalid)
        Report.Warning = "the reference cannot build the generated case " +
                         describe(C) + ": " + V.Note;
      else if (V.failed() || (V.Result != Outcome::Agree && Work.Feedback))
        Suspects.push_back({C, V});
      if (!V.Executed)
        continue;
      Report.Signatures.push_back({signatureHash(C), leafCount(C)});
      Report.Done.AggregateReturns += returnsAggregate(C);
      FeatureSet Has = featuresOf(C);
      for (Feature F : Has.list())
        ++Seen[unsigned(F)];
      if (!V.failed() && Now.add(Has))
        Report.Novel.push_back(formatv("{0}", toJSON(C)));
    }
    for (auto [F, Count] : enumerate(Seen))
      if (Count)
        Report.Features[nameOf(Feature(F)).str()] = Count;
    Send(Report);
    return triage(Options, Work, std::move(Suspects), Send);
  }

  ExplorerOptions Options;
  Policy Shape;
  Coverage Reached;
  std::vector<Case> Corpus;
};

} // namespace

Expected<std::unique_ptr<Explorer>>
makeTypedExplorer(const ExplorerOptions &Options) {
  Expected<Policy> Shape =
      makePolicy(Options.Sides.Machine->triple(), Options.Kind, Options.Only,
                 Options.Without);
  if (!Shape)
    return Shape.takeError();
  if (Options.ScreenOnly && !Options.Sides.Subject->Classifier)
    return inputError("--screen needs a built-in lowering as the subject");

  prepareToJudge(Options.Sides, *Shape);
  FeatureSet Lacking;
  if (!Options.ReplayOnly && Options.Kind != Profile::Plain)
    if (Error Problem = probeFeatures(Options.Sides, *Shape).moveInto(Lacking))
      return Problem;
  Shape->Allowed = Shape->Allowed - Lacking;
  if (Error Problem = checkPolicy(*Shape))
    return harnessError("{0} supports too little: {1}. It lacks {2}",
                        Options.Sides.Subject->Name,
                        toString(std::move(Problem)),
                        join(featureNames(Lacking), ", "));
  auto Made = std::make_unique<TypedExplorer>(Options, *Shape);
  Made->Probed = featureNames(Shape->Allowed | Lacking);
  Made->Lacking = featureNames(Lacking);
  return Made;
}

} // namespace abismith
