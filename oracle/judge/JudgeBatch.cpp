#include "oracle/judge/Judge.h"
#include "oracle/run/Pairings.h"
#include "oracle/support/Errors.h"

#include <numeric>

using namespace llvm;

namespace abismith {
namespace {

/// The first number below \p Count that \p Text has between \p Prefix and one
/// of the characters \p Followers.
std::optional<unsigned> numberAfter(StringRef Text, StringRef Prefix,
                                    StringRef Followers, size_t Count) {
  while (Text.contains(Prefix)) {
    Text = Text.split(Prefix).second;
    unsigned Number = 0;
    if (!Text.consumeInteger(10, Number) && Number < Count && !Text.empty() &&
        Followers.contains(Text[0]))
      return Number;
  }
  return std::nullopt;
}

class BatchJudge {
public:
  BatchJudge(const Setup &S, BatchWriter Write, BatchVerdict &Out)
      : S(S), Write(Write), Out(Out) {}

  Error judge(ArrayRef<unsigned> Cases) {
    if (Cases.empty())
      return Error::success();
    Program Source = Write(Cases);
    Source.PrecompileIncludes = true;
    Expected<Build> B = buildProgram(S, std::move(Source), {.ShareCode = true});
    if (!B)
      return B.takeError();
    if (B->Result.Result != Outcome::Agree)
      return placeBuildProblem(Cases, B->Result);

    std::vector<Verdict> Verdicts(Cases.size());
    Expected<bool> Placed = run(*B, Verdicts);
    if (!Placed)
      return Placed.takeError();
    if (!*Placed)
      return split(Cases);
    Out.Counts += B->Counts;
    for (auto [Case, V] : zip(Cases, Verdicts)) {
      V.conclude(S.Subject->MatchesClangExactly);
      Out.Cases[Case] = std::move(V);
    }
    return Error::success();
  }

private:
  Error split(ArrayRef<unsigned> Cases) {
    if (Error Problem = judge(Cases.take_front(Cases.size() / 2)))
      return Problem;
    return judge(Cases.drop_front(Cases.size() / 2));
  }

  /// Sets aside the cases that a refusal names, and judges the rest anew.
  Error placeBuildProblem(ArrayRef<unsigned> Cases, const Verdict &Problem) {
    if (Cases.size() == 1) {
      Out.Cases[Cases[0]] = Problem;
      return Error::success();
    }
    std::map<unsigned, StringRef> Named;
    for (StringRef Line : llvm::split(Problem.Note, '\n'))
      if (auto Position = numberAfter(Line, "case", ":\"", Cases.size());
          Position && Line.contains("error"))
        Named.emplace(*Position, Line);
    if (Named.empty())
      return split(Cases);

    std::vector<unsigned> Rest;
    for (auto [Position, Case] : enumerate(Cases))
      if (auto Found = Named.find(Position); Found != Named.end())
        Out.Cases[Case] = {.Result = Problem.Result,
                           .Note = Found->second.str()};
      else
        Rest.push_back(Case);
    return judge(Rest);
  }

  /// False if something failed that cannot be pinned on one case.
  Expected<bool> run(const Build &B, MutableArrayRef<Verdict> Verdicts) {
    bool Alone = Verdicts.size() == 1;
    for (const Failure &Difference : B.Differences) {
      auto Position = ownerOf(Difference.Where, Verdicts.size());
      if (!Position && !Alone)
        return false;
      std::vector<Failure> &Failures = Verdicts[Position.value_or(0)].Failures;
      if (Failures.empty() || Failures.back().Level != Difference.Level)
        Failures.push_back(Difference);
    }

    for (const auto &[Function, Bytes] : B.CopiedBytes)
      if (auto Position = ownerOf(Function, Verdicts.size()))
        Verdicts[*Position].Copies["bytes copied"] += Bytes;

    PairingRunner Runner(S, B, /*Batch=*/true);
    for (const Pairing &P : pairingsOf(S, B)) {
      Expected<Run> R = Runner.run(P);
      if (!R)
        return R.takeError();
      if (!R->LinkError && readReport(R->End.Output, P, Verdicts))
        continue;
      if (!Alone)
        return false;
      if (Error Problem = noteBrokenRun(P, *R, Verdicts[0]))
        return Problem;
      if (Verdicts[0].Result == Outcome::Invalid)
        return true;
    }
    for (Verdict &V : Verdicts) {
      V.Executed = !S.Focus;
      if (B.Source.Lang == Language::CXX)
        V.Copies["copy and move constructions"] =
            V.BySubject.Copies + V.BySubject.Moves;
    }
    return true;
  }

  /// A lone case that did not link, or that died before the runtime took over.
  Error noteBrokenRun(const Pairing &P, const Run &R, Verdict &V) {
    bool OfReference =
        P.Caller == Role::Reference && P.Callee == Role::Reference;
    // A target's libgcc may lack a routine that clang calls.
    if (OfReference && R.LinkError &&
        StringRef(*R.LinkError).contains("undefined symbol: __")) {
      V = {.Result = Outcome::Invalid, .Note = *R.LinkError};
      return Error::success();
    }
    if (OfReference && (R.LinkError || R.End.How == Exit::Exited))
      return harnessError(
          "cannot run generated code: {0}",
          R.LinkError.value_or(R.End.describe() + "\n" + R.End.Errors));
    if (R.LinkError)
      V.Failures.push_back(P.failure(FailureKind::Link, "", "", *R.LinkError));
    else
      V.Failures.push_back(P.failure(
          R.End.How == Exit::TimedOut ? FailureKind::Hang : FailureKind::Crash,
          "", "", R.End.describe()));
    return Error::success();
  }

  /// Reads the runtime's lines. False unless it got to the end.
  bool readReport(StringRef Report, const Pairing &P,
                  MutableArrayRef<Verdict> Verdicts) {
    for (StringRef Line : llvm::split(Report, '\n')) {
      SmallVector<StringRef, 6> Words;
      Line.split(Words, '\t');
      Words.resize(6);
      size_t Number = 0;
      if (Words[1].getAsInteger(10, Number))
        continue;
      if (Words[0] == "done")
        return Number == Verdicts.size();
      if (Number >= Verdicts.size())
        return false;
      Verdict &V = Verdicts[Number];
      if (Words[0] == "fail") {
        V.Failures.push_back(P.failure(
            enumNamed<FailureKind>(Words[2]).value_or(FailureKind::Crash),
            Words[3], Words[4], Words[5]));
      } else if (P.Caller == P.Callee && P.Level == S.Levels.front()) {
        Constructions &Made =
            P.Caller == Role::Subject ? V.BySubject : V.ByReference;
        to_integer(Words[2], Made.Copies);
        to_integer(Words[3], Made.Moves);
      }
    }
    return false;
  }

  const Setup &S;
  BatchWriter Write;
  BatchVerdict &Out;
};

} // namespace

std::optional<unsigned> ownerOf(StringRef Function, size_t Count) {
  return numberAfter(Function, "c", "_", Count);
}

Expected<BatchVerdict> judgeBatch(const Setup &S, unsigned Count,
                                  BatchWriter Write) {
  BatchVerdict Out{std::vector<Verdict>(Count)};
  std::vector<unsigned> Cases(Count);
  std::iota(Cases.begin(), Cases.end(), 0);
  if (Error Problem = BatchJudge(S, Write, Out).judge(Cases))
    return Problem;
  return Out;
}

} // namespace abismith
