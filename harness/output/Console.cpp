#include "harness/output/Console.h"

#include "harness/output/FindingText.h"

using namespace llvm;

namespace abismith {

std::string counted(uint64_t Count, StringRef Noun) {
  return formatv("{0:N} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

std::string workDone(const Summary &Run) {
  std::vector<std::string> Parts;
  if (Run.Signatures)
    Parts.push_back(counted(Run.Signatures, "signature") + " executed");
  if (Run.Programs && (!Run.Signatures || Run.Command == "check"))
    Parts.push_back(counted(Run.Programs, "program") + " judged");
  if (Run.Screened)
    Parts.push_back(formatv("{0:N} screened", Run.Screened));
  if (Run.Unsupported)
    Parts.push_back(formatv("{0:N} unsupported", Run.Unsupported));
  if (Run.Skipped)
    Parts.push_back(formatv("{0:N} skipped", Run.Skipped));
  if (Run.Invalid)
    Parts.push_back(
        formatv("{0:N} that the reference cannot build", Run.Invalid));
  return Parts.empty() ? "nothing yet" : join(Parts, ", ");
}

std::vector<std::string> regressionLines(ArrayRef<Regression> All,
                                         size_t Limit) {
  std::vector<std::string> Lines;
  for (const Regression &R : All.take_front(Limit))
    Lines.push_back(formatv("{0}: {1}, was {2}", R.What, R.After, R.Before));
  if (All.size() > Limit)
    Lines.push_back(formatv("and {0} more", All.size() - Limit));
  return Lines;
}

static std::string findingsSoFar(const Summary &Run) {
  size_t Unknown = Run.unknownFindings();
  std::string Text = Unknown ? counted(Unknown, "finding") : "no findings";
  if (size_t Known = Run.Findings.size() - Unknown)
    Text += formatv(", {0} known", Known);
  if (!Run.Flaky.empty())
    Text += formatv(", {0} flaky", Run.Flaky.size());
  if (!Run.Regressions.empty())
    Text += ", " + counted(Run.Regressions.size(), "regression");
  return Text;
}

Console::Console(bool Json) : Json(Json), Out(Json ? errs() : outs()) {}

void Console::eraseProgress() {
  if (std::exchange(ProgressShown, false))
    errs() << "\r\033[K";
}

void Console::print(StringRef Text) {
  eraseProgress();
  Out << printable(Text);
  Out.flush();
  // A full disk under the log must not cost the run its findings.
  Out.clear_error();
}

void Console::showProgress(const Summary &Run) {
  bool Live = errs().is_displayed() && errs().has_colors();
  double Interval = Live ? 0.2 : std::clamp(Run.Seconds / 10, 10.0, 600.0);
  if (Run.Seconds - LastProgress < Interval)
    return;
  LastProgress = Run.Seconds;
  std::string Line = formatv("[{0:F0} s] {1}; {2}", Run.Seconds, workDone(Run),
                             findingsSoFar(Run));
  if (!Live)
    return print(Line + "\n");
  // With wrapping off, a narrow terminal cuts the line instead of scrolling.
  errs() << "\r\033[K\033[?7l" << Line << "\033[?7h";
  ProgressShown = true;
}

void Console::showSummary(const Summary &Run) {
  std::string Text;
  auto Line = [&](StringRef Label, const Twine &Fact) {
    Text += formatv("{0,-13}{1}\n", Label, Fact);
  };
  if (Run.Programs || Run.Screened || Run.Unsupported || stopRequested())
    Line("checked", formatv("{0}, in {1:F1} s ({2:F1} s of CPU)", workDone(Run),
                            Run.Seconds, Run.CpuSeconds));
  if (Run.Leaves)
    Line("", counted(Run.Leaves, "scalar field") + ", " +
                 counted(Run.AggregateReturns, "aggregate return"));
  if (Run.Functions)
    Line("", formatv("{0:N} of {1} return an aggregate ({2}%)",
                     Run.AggregateReturns, counted(Run.Functions, "function"),
                     100 * Run.AggregateReturns / Run.Functions));
  if (uint64_t All = Run.Lifted + Run.NotLifted)
    Line("lifted", formatv("{0:N} of {1:N} definitions and calls with an "
                           "aggregate",
                           Run.Lifted, All));
  if (Run.CopiesRemoved)
    Line("copies", formatv("{0:N} removed against lowering:copy ({1:N} bytes)",
                           Run.CopiesRemoved, Run.BytesRemoved));
  if (Run.ByReference.Copies || Run.ByReference.Moves)
    Line("constructed",
         formatv("{0:N} copies and {1:N} moves; the reference {2:N} and {3:N}",
                 Run.BySubject.Copies, Run.BySubject.Moves,
                 Run.ByReference.Copies, Run.ByReference.Moves));
  for (const SubjectSummary &S : Run.Subjects)
    if (!S.Lacking.empty())
      Line("NOT TESTED", S.Name + " does not support " + join(S.Lacking, ", "));
  if (!Run.IdleRules.empty())
    Line("idle rules", join(Run.IdleRules, ", "));

  for (const std::string &Worse : regressionLines(Run.Regressions))
    Line("REGRESSION", Worse);
  for (const Finding &F : Run.Findings)
    if (!F.Known)
      Line("FINDING", F.Id + ": " + headline(F.Kind));
  if (Run.Error.empty() || Run.unknownFindings())
    Line("result", findingsSoFar(Run));
  print(Text);
  if (Json)
    outs() << encodeLine(Run);
}

} // namespace abismith
