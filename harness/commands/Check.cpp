#include "harness/campaign/Inputs.h"
#include "harness/campaign/Jobs.h"
#include "harness/campaign/Results.h"
#include "oracle/judge/Judge.h"
#include "oracle/probe/Explain.h"
#include "oracle/support/Errors.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace abismith {
namespace {

/// \p Origin is the finding that the program reproduces, if any.
Error checkProgram(const Setup &S, const Program &P, const Finding *Origin,
                   Messenger Send) {
  Expected<ProgramVerdict> V = judgeProgram(S, P);
  if (!V)
    return V.takeError();
  Message M{Counts{V->Counts}};
  M.Done.add(*V);
  M.measure(Origin ? Origin->Id : sys::path::filename(P.Name), *V);
  if (!V->Note.empty())
    M.Warning = formatv("{0}: {1}{2}", P.Name,
                        V->Result == Outcome::Invalid ? "cannot be built:\n"
                        : V->Result == Outcome::Unsupported ? "unsupported: "
                                                            : "",
                        V->Note);
  if (V->failed()) {
    Finding &F = M.Found.emplace(Finding::from(S, *V));
    F.setSource(P);
    F.Repro = P.Name;
    F.Confirmed = true;
    F.Explanation = explain(S, P, *V);
    if (!Origin) {
      F.Generator = "file";
      F.Title = P.Name;
      F.nameAfterText(sys::path::stem(P.Name), P.Text);
    } else {
      F.inherit(*Origin);
    }
  }
  Send(M);
  return Error::success();
}

Error replay(const Results &R, unsigned Subject, StringRef Generator,
             ArrayRef<json::Value> Cases, Messenger Send) {
  ExplorerOptions Options = R.explorerOptions(Subject);
  Options.ReplayOnly = true;
  auto E = makeExplorer(Generator, Options);
  return E ? (*E)->replay(Cases, Send) : E.takeError();
}

Error judgeFinding(const Results &R, unsigned Subject, const Finding &F,
                   Messenger Send) {
  const Setup &S = R.Setups[Subject];
  if (Triple(F.Target).getArch() != S.Machine->triple().getArch())
    return inputError("{0} is for another target; add --target {1}", F.Repro,
                      F.Target);
  bool HasCase = F.Case != nullptr;
  if (HasCase && !(F.Confirmed && languageOfExtension(F.Extension)))
    return replay(R, Subject, F.Generator, F.Case, Send);
  Expected<Program> P = loadProgram(F.Repro);
  return P ? checkProgram(S, *P, &F, Send) : P.takeError();
}

/// Also says whether \p F still fails, unless that could not be told.
Error checkFinding(const Results &R, unsigned Subject, const Finding &F,
                   Messenger Send) {
  bool Judged = false, Failed = false, Flaky = false;
  if (Error Problem = judgeFinding(R, Subject, F, [&](const Message &M) {
        Judged |= M.Done.Programs != 0;
        Failed |= M.Found.has_value();
        Flaky |= M.Found && M.Found->Flaky;
        Send(M);
      }))
    return Problem;
  if (Judged && !Flaky)
    Send({.Replayed = F.Id, .ReplayFailed = Failed});
  return Error::success();
}

class CheckCommand : public Command {
public:
  void declare(Arguments &Args) override {
    Args.rest("FILE|DIR", Paths, "Source files, findings, or folders of them");
    Options.declare(Args);
  }

  Expected<ExitStatus> run() override {
    if (Options.Sides.wantsFaultList())
      return Options.Sides.listFaults();
    if (Paths.empty())
      return inputError("check needs a file or a folder");
    Expected<Inputs> Given = gatherInputs(Paths);
    if (!Given)
      return Given.takeError();
    catchStopSignals();
    auto R = Results::begin("check", Options, CompilerFlags);
    if (!R)
      return R.takeError();
    return (*R)->end(check(*Given, **R));
  }

private:
  using Task = std::function<Error(unsigned Subject, Messenger)>;

  static std::vector<Task> makeTasks(const Inputs &Given, const Results &R) {
    std::vector<Task> Tasks;
    Tasks.reserve(Given.Findings.size() + Given.Programs.size());
    for (const Finding &F : Given.Findings)
      Tasks.emplace_back([&](unsigned Subject, Messenger Send) {
        return checkFinding(R, Subject, F, Send);
      });
    for (const Program &P : Given.Programs)
      Tasks.emplace_back([&](unsigned Subject, Messenger Send) {
        return checkProgram(R.Setups[Subject], P, nullptr, Send);
      });
    constexpr size_t BatchSize = 256;
    for (const auto &[Generator, Cases] : Given.Cases)
      for (size_t At = 0; At < Cases.size(); At += BatchSize)
        Tasks.emplace_back([&, At](unsigned Subject, Messenger Send) {
          return replay(R, Subject, Generator,
                        ArrayRef(Cases).drop_front(At).take_front(BatchSize),
                        Send);
        });
    return Tasks;
  }

  Error check(const Inputs &Given, Results &R) const {
    std::vector<Task> Tasks = makeTasks(Given, R);
    size_t Subjects = R.Setups.size(), Total = Tasks.size() * Subjects;
    Jobs Pool(Options.jobs(), /*InOrder=*/true);
    for (size_t Next = 0; Next < Total || !Pool.active().empty();) {
      if (stopRequested())
        return harnessError("stopped before everything was checked");
      for (; Next < Total && Pool.hasRoom(); ++Next)
        if (Error Problem = Pool.start(Next % Subjects, 1, [&](Messenger Send) {
              return Tasks[Next / Subjects](Next % Subjects, Send);
            }))
          return Problem;
      if (Error Problem = Pool.poll([&](const Jobs::Job &J, Message M) {
            return R.absorb(J.Subject, std::move(M));
          }))
        return Problem;
      if (Error Problem = R.tick(0))
        return Problem;
    }
    if (R.Run.Invalid)
      return inputError("{0} of the programs cannot be built", R.Run.Invalid);
    if (R.Run.Programs == 0)
      return harnessError("nothing was checked");
    return Error::success();
  }

  std::vector<std::string> Paths;
  RunOptions Options;
};

} // namespace

std::unique_ptr<Command> makeCheckCommand() {
  return std::make_unique<CheckCommand>();
}

} // namespace abismith
