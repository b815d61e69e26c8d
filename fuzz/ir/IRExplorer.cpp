// The IR generator in a campaign.
#include "fuzz/explore/Explorer.h"
#include "fuzz/findings/Reduce.h"
#include "fuzz/ir/JudgeFlows.h"
#include "fuzz/ir/Spelling.h"
#include "oracle/support/Errors.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace abismith {
namespace {

using ir::Flow;

/// Nearly every reduced case has these, so they say nothing of a cause.
constexpr StringLiteral Incidental[] = {
    "load", "read", "write", "extractvalue", "return", "return-slot"};

class IRExplorer : public Explorer {
public:
  explicit IRExplorer(const ExplorerOptions &Options) : Options(Options) {
    SmallestBatch = 32;
    LargestBatch = 64;
  }

  Error explore(const Assignment &Work, Messenger Send) const override {
    std::vector<Flow> Cases;
    Cases.reserve(Work.Count);
    for (unsigned I = 0; I < Work.Count; ++I)
      Cases.push_back(ir::generateFlow(Work.Seed, Work.First + I));
    // A known cause must not hide a new one.
    return run(Cases, Work.FiredRules.empty() ? Work.Causes : ArrayRef<Cause>(),
               Send);
  }

  Error replay(ArrayRef<json::Value> Stored, Messenger Send) const override {
    std::vector<Flow> Cases;
    for (const json::Value &Value : Stored)
      if (Error Problem = ir::readFlow(Value).moveInto(Cases.emplace_back()))
        return Problem;
    return run(Cases, {}, Send);
  }

private:
  Error run(ArrayRef<Flow> Cases, std::vector<Cause> Causes,
            Messenger Send) const {
    Expected<BatchVerdict> Judged = ir::judgeFlows(Options.Sides, Cases);
    if (!Judged)
      return Judged.takeError();
    Message Report{Counts{Judged->Counts}};
    for (auto [Case, V] : zip(Cases, Judged->Cases)) {
      Report.Done.add(V);
      if (!V.Executed)
        continue;
      ++Report.Done.AggregateReturns;
      Report.Signatures.push_back({xxh3_64bits(ir::spellShape(Case.Type)),
                                   2 * ir::countLeaves(Case.Type)});
      for (const std::string &Name : featuresOf(Case))
        ++Report.Features[Name];
    }
    Send(Report);

    for (auto [Case, V] : zip(Cases, Judged->Cases)) {
      // An earlier finding already fails the run, and may be this one.
      auto Explains = [&, Has = featuresOf(Case)](const Cause &Earlier) {
        return Earlier.Shows == symptomOf(V) &&
               std::ranges::includes(Has, Earlier.Features);
      };
      if (!V.failed() || any_of(Causes, Explains))
        continue;
      Expected<Finding> F = reduce(Case, V, Send);
      if (!F)
        return F.takeError();
      applyRules(Options.Rules, *F);
      if (!F->Known)
        Causes.push_back(F->Why);
      Send({.Found = std::move(*F)});
    }
    return Error::success();
  }

  Expected<Finding> describe(const Flow &Case, const Verdict &V) const {
    Expected<Program> Reproducer = ir::makeReproducer(Options.Sides, Case);
    if (!Reproducer)
      return Reproducer.takeError();
    Finding F = Finding::from(Options.Sides, V);
    F.Title = "values of type " + ir::spellShape(Case.Type);
    F.Generator = "ir";
    F.Case = encode(Case);
    F.Why.Features = F.CaseFeatures = featuresOf(Case);
    erase_if(F.Why.Features,
             [](StringRef Name) { return is_contained(Incidental, Name); });
    F.Source = Reproducer->Text;
    F.Extension = ".ll";
    F.nameAfterCause();
    return F;
  }

  Expected<Finding> reduce(const Flow &Case, Verdict Seen,
                           Messenger Send) const {
    auto Start = std::chrono::steady_clock::now();
    Expected<Finding> F = describe(Case, Seen);
    if (!F)
      return F;
    Send({.Suspect = *F});

    Setup Narrow = narrowedTo(Options.Sides, Seen);
    Expected<Flow> Smallest = reduceToFixpoint(
        Case, [](const Flow &Larger) { return shrink(Larger); },
        [&](ArrayRef<Flow> Batch) -> Expected<std::optional<size_t>> {
          Expected<BatchVerdict> Judged = ir::judgeFlows(Narrow, Batch);
          if (!Judged)
            return Judged.takeError();
          return takeFirstAlike(Seen, Judged->Cases);
        });
    F = Smallest ? describe(*Smallest, Seen) : Smallest.takeError();
    if (!F)
      return F;
    Expected<ProgramVerdict> Plain =
        judgeProgram(Narrow, {"repro.ll", F->Source, Language::IR});
    if (!Plain)
      return Plain.takeError();
    F->Reduced = true;
    F->Confirmed = Plain->failed();
    F->ReductionSeconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
            .count();
    return F;
  }

  ExplorerOptions Options;
};

} // namespace

Expected<std::unique_ptr<Explorer>>
makeIRExplorer(const ExplorerOptions &Options) {
  if (!Options.Sides.Subject->Needs)
    return inputError("--generator ir makes value form, which only lowering, "
                      "fault: and pass: subjects read");
  if (Options.ScreenOnly || Options.Kind != Profile::All ||
      !Options.Only.empty() || !Options.Without.empty())
    return inputError("--screen, --profile, --only and --without are not for "
                      "--generator ir");
  return std::make_unique<IRExplorer>(Options);
}

} // namespace abismith
