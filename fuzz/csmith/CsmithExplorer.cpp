// Csmith in a campaign.
#include "fuzz/csmith/Causes.h"
#include "fuzz/csmith/Checksum.h"
#include "fuzz/csmith/Csmith.h"
#include "fuzz/csmith/Split.h"
#include "fuzz/explore/Explorer.h"
#include "fuzz/reduce/Inspect.h"
#include "oracle/probe/Explain.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {
namespace {

/// Csmith's programs for one case, of which the first that is of use counts.
constexpr unsigned MaxAttempts = 100;
/// Failures with one symptom and blame that a job looks into. A broken subject
/// fails most programs, and for the same reason.
constexpr unsigned MaxAlike = 2;

bool isWorthRunning(const SplitProgram &P) {
  return P.Functions >= 3 && P.AggregateReturns * 4 >= P.Functions;
}

class CsmithJob {
public:
  CsmithJob(const Setup &Sides, const Csmith &Tool, const Assignment &Work,
            Messenger Send)
      : Sides(Sides), Tool(Tool), Work(Work), Send(Send) {}

  Error run() {
    for (uint64_t Index : seq(Work.First, Work.First + Work.Count))
      if (Error Problem = runCase(Index))
        return Problem;
    Send(Report);
    return Error::success();
  }

private:
  Error runCase(uint64_t Index) {
    Random R(Work.Seed, Index);
    for (unsigned Attempt = 0; Attempt < MaxAttempts; ++Attempt) {
      Expected<std::optional<std::string>> Output = Tool.generate(R);
      if (!Output)
        return Output.takeError();
      if (!*Output)
        continue;
      Expected<SplitProgram> P = splitCsmithOutput(**Output);
      if (!P)
        return P.takeError();
      if (!isWorthRunning(*P))
        continue;
      Expected<bool> Judged = judge(*P, Index);
      if (!Judged || *Judged)
        return Judged.takeError();
      ++Report.Done.Skipped;
    }
    return harnessError("none of {0} programs from csmith was of use",
                        MaxAttempts);
  }

  /// False if the program is no measure of the subject.
  Expected<bool> judge(const SplitProgram &P, uint64_t Index) {
    Program Source = printingChecksum(P.Body);
    Expected<ProgramVerdict> V = judgeProgram(Sides, Source, ByChecksum);
    if (!V)
      return V.takeError();
    if (V->Model && !V->Model->succeeded())
      return false;

    std::string Title =
        formatv("Csmith program {0} of seed {1}", Index, Work.Seed);
    if (V->failed() && Examined[{symptomOf(*V), V->Blamed}] < MaxAlike) {
      Expected<bool> Sound = isSound(Source, *V);
      if (!Sound || !*Sound)
        return Sound;
      if (Error Problem = report(P.Body, *V, Title))
        return Problem;
    }

    static_cast<BuildCounts &>(Report.Done) += V->Counts;
    Report.Done.add(*V);
    if (V->Executed) {
      Report.Done.Functions += P.Functions;
      Report.Done.AggregateReturns += P.AggregateReturns;
    }
    if (!Work.Feedback)
      Report.measure(Title, *V);
    if (V->Result == Outcome::Invalid || V->Result == Outcome::Unsupported)
      Report.Warning =
          formatv("{0} is {1}: {2}", Title, spell(V->Result), V->Note);
    return true;
  }

  /// Whether the program has one right behaviour, as far as can be told.
  Expected<bool> isSound(const Program &Source, const ProgramVerdict &V) const {
    if (!V.Failures.front().isRun())
      return true;
    Expected<Complaints> Found = runSanitizers(Sides, Source, V.Model);
    if (!Found)
      return Found.takeError();
    return Found->empty();
  }

  Error report(StringRef Body, const ProgramVerdict &Seen, StringRef Title) {
    ++Examined[{symptomOf(Seen), Seen.Blamed}];
    Expected<std::vector<std::string>> Cause =
        nameCause(Sides, Body.str(), Seen);
    if (!Cause)
      return Cause.takeError();
    Program Reproducer = Seen.Model
                             ? expectingChecksum(Body, Seen.Model->Output)
                             : printingChecksum(Body);
    Expected<ProgramVerdict> Again = judgeProgram(
        Sides, Reproducer, {.ReferenceSeconds = 1, .SubjectSeconds = 1});
    if (!Again)
      return Again.takeError();

    Finding F = Finding::from(Sides, Again->failed() ? *Again : Seen);
    F.Confirmed = Again->failed();
    F.Flaky = !F.Confirmed;
    F.Generator = "csmith";
    F.Title = Title;
    F.Why.Features = std::move(*Cause);
    if (F.Confirmed)
      F.Explanation = explain(Sides, Reproducer, *Again);
    F.setSource(Reproducer);
    F.nameAfterCause();
    Send({.Found = std::move(F)});
    return Error::success();
  }

  const Setup &Sides;
  const Csmith &Tool;
  const Assignment &Work;
  Messenger Send;
  Message Report;
  std::map<std::pair<Symptom, Blame>, unsigned> Examined;
};

class CsmithExplorer : public Explorer {
public:
  CsmithExplorer(const Setup &Sides, Csmith Tool)
      : Sides(Sides), Tool(std::move(Tool)) {
    SmallestBatch = 4;
    LargestBatch = 64;
  }

  Error explore(const Assignment &Work, Messenger Send) const override {
    return CsmithJob(Sides, Tool, Work, Send).run();
  }

  Error replay(ArrayRef<json::Value>, Messenger) const override {
    return inputError(
        "a Csmith program is stored as its source, not as a case");
  }

private:
  Setup Sides;
  Csmith Tool;
};

} // namespace

Expected<std::unique_ptr<Explorer>>
makeCsmithExplorer(const ExplorerOptions &Options) {
  if (Options.ScreenOnly || Options.Kind != Profile::All ||
      !Options.Only.empty() || !Options.Without.empty())
    return inputError("--screen, --profile, --only and --without do not apply "
                      "to --generator csmith");
  Expected<Csmith> Tool = Csmith::create(Options.Sides.Machine->triple());
  if (!Tool)
    return Tool.takeError();
  return std::make_unique<CsmithExplorer>(Options.Sides, std::move(*Tool));
}

} // namespace abismith
