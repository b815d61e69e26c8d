#include "fuzz/reduce/ReduceProgram.h"

#include "fuzz/csmith/Checksum.h"
#include "fuzz/reduce/CVise.h"
#include "fuzz/reduce/Halves.h"
#include "fuzz/reduce/SameFailure.h"
#include "oracle/frontend/Format.h"
#include "oracle/probe/Explain.h"
#include "oracle/support/Errors.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace abismith {
namespace {

using Clock = std::chrono::steady_clock;

/// Many candidates loop for ever.
constexpr JudgeOptions Impatient{.ReferenceSeconds = 1, .SubjectSeconds = 3};

/// \p Text with the headers beside \p Path written in, so that they are reduced
/// too. \p Open are the files that are being read.
std::string withLocalHeaders(StringRef Text, StringRef Path,
                             std::vector<std::string> Open = {}) {
  constexpr size_t MaxDepth = 4;
  Open.push_back(Path.str());
  std::vector<std::string> Lines;
  for (StringRef Line : split(Text, '\n')) {
    SmallString<128> Header = sys::path::parent_path(Path);
    sys::path::append(Header, Line.split('"').second.split('"').first);
    std::optional<std::string> Included;
    if (Line.ltrim().starts_with("#include \"") && Open.size() <= MaxDepth &&
        !is_contained(Open, Header))
      Included = expectedToOptional(readText(Header));
    Lines.push_back(Included ? withLocalHeaders(*Included, Header, Open)
                             : Line.str());
  }
  return join(Lines, "\n");
}

Error checkThatItFails(const Setup &S, StringRef Name, const Verdict &V) {
  if (V.failed())
    return Error::success();
  if (V.Result != Outcome::Agree)
    return inputError("{0} is {1}, so there is no failure to keep:\n{2}", Name,
                      spell(V.Result), V.Note);
  return nothingToReduce(Name, S);
}

class Reducer {
public:
  Reducer(Program Original, const ReductionOptions &Options)
      : Original(std::move(Original)), Options(Options), Sides(Options.Sides) {
    // The expected checksum would hold every statement in place, so it is set
    // aside, and the reference gives a new one at the end.
    std::optional<StringRef> Body = bodyBeforeChecksum(this->Original.Text);
    HasChecksum = Body.has_value();
    Best = Body.value_or(this->Original.Text);
    How = HasChecksum ? ByChecksum : Impatient;
  }

  Expected<Finding> run() {
    Clock::time_point Start = Clock::now();
    Expected<ProgramVerdict> Seen = judge(Best);
    if (!Seen)
      return Seen.takeError();
    if (Error Problem = SameFailure::create(Sides, programOf(Best), *Seen, How,
                                            Options.Controls)
                            .moveInto(Test))
      return Problem;
    for (const std::string &Complaint : make_first_range(Test->tolerated()))
      Options.Say("tolerated, since the original has it: " + Complaint);
    if (Error Problem = shrink())
      return Problem;
    Expected<Finding> F = conclude();
    if (F)
      F->ReductionSeconds = secondsSince(Start);
    return F;
  }

private:
  static double secondsSince(Clock::time_point Start) {
    return std::chrono::duration<double>(Clock::now() - Start).count();
  }

  Program programOf(StringRef Text) const {
    Program P = Original;
    P.Text = HasChecksum ? printingChecksum(Text).Text : Text.str();
    return P;
  }

  /// The verdict at every level, which must be a failure.
  Expected<ProgramVerdict> judge(StringRef Text) {
    Expected<ProgramVerdict> V = judgeProgram(Sides, programOf(Text), How);
    if (V && V->Model && V->Model->How == Exit::TimedOut) {
      How = {.Deterministic = How.Deterministic};
      V = judgeProgram(Sides, programOf(Text), How);
    }
    if (V)
      if (Error Problem = checkThatItFails(Sides, Original.Name, *V))
        return Problem;
    return V;
  }

  /// Makes \p Text the best so far if it passes the test.
  Expected<bool> adopt(std::string Text) {
    Expected<bool> Holds = Test->holdsFor(programOf(Text));
    if (Holds && *Holds)
      Best = std::move(Text);
    return Holds;
  }

  Error shrink() {
    if (std::string Whole = withLocalHeaders(Best, Original.Name);
        Whole != Best)
      if (Error Problem = adopt(Whole).takeError())
        return Problem;
    // An `#elif` is one thing that joining does not preserve.
    std::string Text = joinHalves(Best);
    Expected<bool> Joined = adopt(separateHalves(Text));
    if (Joined && !*Joined)
      Joined = adopt(separateHalves(Text = Best));
    if (!Joined)
      return Joined.takeError();
    if (!*Joined)
      return inputError("{0} does not fail in the same way each time",
                        Original.Name);

    Clock::time_point Said = Clock::now();
    auto Improved = [&](StringRef Smaller, unsigned Percent) {
      constexpr double QuietSeconds = 10;
      Best = separateHalves(Smaller);
      if (secondsSince(Said) < QuietSeconds)
        return;
      Said = Clock::now();
      Options.Say(Twine(Percent) + "% of it is left");
    };
    auto IsInteresting = [&](StringRef Candidate) {
      return Test->holdsFor(programOf(separateHalves(Candidate)));
    };
    if (Error Problem =
            runCVise({Text, extensionOf(Original.Lang), Options.Jobs,
                      IsInteresting, Improved, Options.ShouldStop}))
      return Problem;
    if (Original.Lang == Language::IR)
      return Error::success();
    return adopt(formatSource(Best)).takeError();
  }

  Expected<Finding> conclude() {
    Program Result = programOf(Best);
    Expected<ProgramVerdict> V = judge(Best);
    bool Confirmed = true;
    if (V && HasChecksum && V->Model) {
      Result.Text = expectingChecksum(Best, V->Model->Output).Text;
      Expected<ProgramVerdict> Plain = judgeProgram(Sides, Result);
      Confirmed = Plain && Plain->failed();
      if (!Plain || Confirmed)
        V = std::move(Plain);
    }
    if (!V)
      return V.takeError();
    Finding F = Finding::from(Sides, *V);
    F.setSource(Result);
    F.Explanation = explain(Sides, Result, *V);
    F.Reduced = true;
    F.Confirmed = Confirmed;
    return F;
  }

  Program Original;
  const ReductionOptions &Options;
  const Setup &Sides;
  bool HasChecksum;
  JudgeOptions How;
  std::optional<SameFailure> Test;
  std::string Best;
};

} // namespace

Error nothingToReduce(StringRef Name, const Setup &S) {
  return inputError("{0} does not fail with {1} against {2}, so there is "
                    "nothing to reduce",
                    Name, S.Subject->Name, S.Reference->Name);
}

Expected<Finding> reduceProgram(Program Original,
                                const ReductionOptions &Options) {
  return Reducer(std::move(Original), Options).run();
}

} // namespace abismith
