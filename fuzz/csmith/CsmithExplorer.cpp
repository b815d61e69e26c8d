// Csmith in a campaign.
#include "fuzz/csmith/Causes.h"
#include "fuzz/csmith/Checksum.h"
#include "fuzz/csmith/Draw.h"
#include "fuzz/explore/Explorer.h"
#include "fuzz/reduce/Inspect.h"
#include "oracle/probe/Explain.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {
namespace {

/// Half the cost of a program alone is that of starting LLVM's pipelines and
/// the JIT, so this many are tried as one.
constexpr size_t GroupSize = 16;
/// Failures with one symptom and blame that a job looks into. A broken subject
/// fails most programs, and for the same reason.
constexpr unsigned MaxAlike = 2;

class CsmithJob {
public:
  CsmithJob(const Setup &Sides, const Csmith &Tool, const Assignment &Work,
            Messenger Send)
      : Sides(Sides), Tool(Tool), Work(Work), Send(Send) {}

  Error run() {
    std::vector<Draw> Group;
    for (uint64_t Index : seq(Work.First, Work.First + Work.Count)) {
      Draw D(Work.Seed, Index);
      if (Error Problem = D.next(Tool))
        return Problem;
      // Most programs that never end have a goto, and would spoil a group.
      if (!StringRef(D.Current.Body).contains("goto"))
        Group.push_back(std::move(D));
      else if (Error Problem = judgeAlone(D))
        return Problem;
      if (Group.size() == GroupSize)
        if (Error Problem = judgeGroup(std::exchange(Group, {})))
          return Problem;
    }
    if (Error Problem = judgeGroup(std::move(Group)))
      return Problem;
    Send(Report);
    return Error::success();
  }

private:
  std::string titleOf(const Draw &D) const {
    return formatv("Csmith program {0} of seed {1}", D.Index, Work.Seed);
  }

  void count(ArrayRef<Draw> Judged, const ProgramVerdict &V) {
    static_cast<BuildCounts &>(Report.Done) += V.Counts;
    if (!Work.Feedback)
      Report.measure(titleOf(Judged.front()), V);
    for (const Draw &D : Judged) {
      Report.Done.add(V);
      if (V.Executed) {
        Report.Done.Functions += D.Current.Functions;
        Report.Done.AggregateReturns += D.Current.AggregateReturns;
      }
    }
  }

  Error judgeGroup(std::vector<Draw> Group) {
    if (Group.size() > 1) {
      std::map<uint64_t, StringRef> Bodies;
      for (const Draw &D : Group)
        Bodies[D.Index] = D.Current.Body;
      Expected<ProgramVerdict> V = judgeProgram(
          Sides, printingChecksum(combineBodies(Bodies)), ByChecksum);
      if (!V)
        return V.takeError();
      if (V->Result == Outcome::Agree && V->Executed && V->Model->succeeded()) {
        count(Group, *V);
        return Error::success();
      }
    }
    for (Draw &D : Group)
      if (Error Problem = judgeAlone(D))
        return Problem;
    return Error::success();
  }

  Error judgeAlone(Draw &D) {
    while (true) {
      Expected<bool> Counted = tryProgram(D);
      if (!Counted || *Counted)
        return Counted.takeError();
      ++Report.Done.Skipped;
      if (Error Problem = D.next(Tool))
        return Problem;
    }
  }

  /// False if the program is no measure of the subject.
  Expected<bool> tryProgram(const Draw &D) {
    Program Source = printingChecksum(D.Current.Body);
    Expected<ProgramVerdict> V = judgeProgram(Sides, Source, ByChecksum);
    if (!V)
      return V.takeError();
    if (V->Model && !V->Model->succeeded())
      return false;
    if (V->failed() && Examined[{symptomOf(*V), V->Blamed}] < MaxAlike) {
      Expected<bool> Sound = isSound(Source, *V);
      if (!Sound || !*Sound)
        return Sound;
      if (Error Problem = report(D.Current.Body, *V, titleOf(D)))
        return Problem;
    }
    if (V->Result == Outcome::Invalid || V->Result == Outcome::Unsupported)
      Report.Warning =
          formatv("{0} is {1}: {2}", titleOf(D), spell(V->Result), V->Note);
    count(D, *V);
    return true;
  }

  /// Whether the program has one right behaviour, as far as can be told.
  Expected<bool> isSound(const Program &Source, const ProgramVerdict &V) const {
    if (!V.Failures.front().isRun())
      return true;
    Expected<Complaints> Found = findWarnings(Sides, Source);
    if (Found && Found->empty())
      Found = runSanitizers(Sides, Source, V.Model);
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
