#include "oracle/judge/Judge.h"
#include "oracle/run/Pairings.h"
#include "oracle/support/Errors.h"

#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace abismith {

/// The failure, if any, of a run that is meant to exit with status 0.
static std::optional<Failure> checkExit(const Pairing &P, const Exit &End,
                                        const Exit &Expected = {}) {
  if (End.How == Expected.How && End.Code == Expected.Code)
    return std::nullopt;
  auto Kind = End.How == Exit::TimedOut    ? FailureKind::Hang
              : End.How == Exit::Signalled ? FailureKind::Crash
                                           : FailureKind::Exit;
  std::string Actual = End.describe();
  StringRef Said = StringRef(End.Errors.empty() ? End.Output : End.Errors);
  if (StringRef Last = Said.rtrim().take_back(200); !Last.empty())
    Actual += (", after printing: " + Last.substr(Last.rfind('\n') + 1)).str();
  return P.failure(Kind, "", Expected.describe(), Actual);
}

static std::optional<Failure> checkOutput(const Pairing &P, StringRef Stream,
                                          StringRef Expected,
                                          StringRef Actual) {
  if (Expected == Actual)
    return std::nullopt;
  size_t Same = mismatch(Expected, Actual).first - Expected.begin();
  size_t Start = Expected.rfind('\n', Same) + 1;
  auto Line = [&](StringRef Text) {
    if (Start == Text.size())
      return StringRef("(the end)");
    return Text.substr(std::max(Start, Same < 100 ? 0 : Same - 100), 200)
        .split('\n')
        .first;
  };
  return P.failure(FailureKind::Output,
                   formatv("line {0} of {1}",
                           Expected.take_front(Start).count('\n') + 1, Stream)
                       .str(),
                   Line(Expected), Line(Actual));
}

static std::optional<Failure> compareRuns(const Pairing &P, const Exit &Model,
                                          const Exit &End) {
  if (auto Found = checkExit(P, End, Model))
    return Found;
  if (auto Found = checkOutput(P, "standard output", Model.Output, End.Output))
    return Found;
  return checkOutput(P, "standard error", Model.Errors, End.Errors);
}

/// Judges a run of the subject by the reference's. Where the reference differs
/// from itself, as when it prints an address or the time, only what it repeats
/// counts.
static Error judgeByReference(PairingRunner &Runner, const Pairing &P,
                              const Exit &End, Verdict &V) {
  constexpr int Repeats = 3;
  Pairing Own{Role::Reference, Role::Reference, P.Level};
  Expected<Run> Model = Runner.run(Own);
  if (!Model)
    return Model.takeError();
  std::optional<Failure> Found = compareRuns(P, Model->End, End);
  for (int Round = 0; Found && Round < Repeats; ++Round) {
    Expected<Run> Again = Runner.runAgain(Own);
    if (!Again)
      return Again.takeError();
    std::optional<Failure> Drift = compareRuns(Own, Model->End, Again->End);
    if (Drift && Drift->Kind != FailureKind::Output) {
      V.Result = Outcome::Unsupported;
      V.Note = "its exit status varies from run to run under the reference";
      return Error::success();
    }
    if (Drift && Found->Kind == FailureKind::Output) {
      V.Note = "its output varies from run to run, and was not compared";
      return Error::success();
    }
  }
  if (Found)
    V.Failures.push_back(*Found);
  return Error::success();
}

static Error runPairings(const Setup &S, const Build &B,
                         const JudgeOptions &Options, ProgramVerdict &V) {
  bool IsIR = B.Source.Lang == Language::IR;
  PairingRunner Runner(S, B, /*Batch=*/false);
  Runner.AllowJit = Options.AllowJit;
  Runner.ReferenceSeconds = Options.ReferenceSeconds;
  Runner.SubjectSeconds = Options.SubjectSeconds;
  for (const Pairing &P : pairingsOf(S, B)) {
    bool IsModel =
        P.isOnlyOf(Role::Reference) && !(Options.Deterministic && V.Model);
    if (IsIR && IsModel)
      continue;
    Expected<Run> R = Runner.run(P);
    // A timeout may be the machine's doing.
    if (R && R->End.How == Exit::TimedOut && !IsModel)
      R = Runner.runAgain(P);
    if (!R)
      return R.takeError();

    if (R->LinkError && (IsModel || IsIR)) {
      if (!StringRef(*R->LinkError).contains("symbol: main\n")) {
        V.Result = Outcome::Invalid;
        V.Note = *R->LinkError;
      } else if (B.Compared || (IsIR && !B.CopiedBytes.empty())) {
        V.Note = "it has no main, so it was not run";
      } else {
        V.Result = Outcome::Unsupported;
        V.Note = "it has no main, and no definition whose IR both sides give";
      }
      return Error::success();
    }
    if (IsModel && !V.Model)
      V.Model = R->End;
    if (R->LinkError) {
      V.Failures.push_back(P.failure(FailureKind::Link, "", "", *R->LinkError));
    } else if (Options.Deterministic && !IsModel) {
      if (auto Found = compareRuns(P, *V.Model, R->End))
        V.Failures.push_back(*Found);
    } else if (!Options.Deterministic && (B.TwoHalves || IsIR)) {
      if (auto Found = checkExit(P, R->End))
        V.Failures.push_back(*Found);
    } else if (!IsModel) {
      if (Error Problem = judgeByReference(Runner, P, R->End, V))
        return Problem;
    } else if (R->End.How == Exit::TimedOut) {
      V.Result = Outcome::Unsupported;
      V.Note = "it does not end under the reference";
      return Error::success();
    }
  }
  V.Executed = true;
  return Error::success();
}

Expected<ProgramVerdict> judgeProgram(const Setup &S, const Program &P,
                                      const JudgeOptions &Options) {
  BuildOptions What;
  if (P.Lang == Language::IR)
    What.Roles = {Role::Subject};
  Expected<Build> B = buildProgram(S, P, What);
  // What the reference refuses as well is no fault of the subject's.
  if (B && B->Result.Result == Outcome::Unsupported && P.Lang != Language::IR) {
    Expected<Build> Alone = buildProgram(S, P, {{Role::Reference}});
    if (!Alone)
      return Alone.takeError();
    if (Alone->Result.Result == Outcome::Invalid)
      B->Result = Alone->Result;
  }
  if (!B)
    return B.takeError();

  ProgramVerdict V{B->Result, B->Counts};
  if (V.Result == Outcome::Unsupported && P.Lang == Language::IR &&
      S.Subject->MatchesClangExactly)
    V.Result = Outcome::Invalid;
  if (V.Result != Outcome::Agree)
    return V;
  V.Failures = B->Differences;
  for (const auto &[Function, Bytes] : B->CopiedBytes)
    V.Copies["bytes copied in " + demangle(Function)] = Bytes;
  if (Error Problem = runPairings(S, *B, Options, V))
    return Problem;
  if (V.Result != Outcome::Invalid)
    V.conclude(S.Subject->MatchesClangExactly);
  return V;
}

} // namespace abismith
