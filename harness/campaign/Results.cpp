#include "harness/campaign/Results.h"

#include "harness/output/FindingText.h"
#include "oracle/support/Errors.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace abismith {

void RunOptions::declare(Arguments &Args) {
  Sides.declare(Args);
  Args.option("--known", RuleFiles, "FILE|none",
              "Rules for known issues, added to the default ones; may be "
              "repeated. `none` leaves the default ones out");
  Args.option("--out", Out, "DIR",
              "The folder for findings, the corpus and the record of runs" +
                  (DefaultOut.empty() ? "" : " (default: " + DefaultOut + ")"));
  Args.option("--group", Group, "NAME",
              "Runs that share a name are reported as one, as a night's are");
  Args.option("--baseline", Baseline, "DIR",
              "The --out of an earlier run; a lost feature or more copies "
              "fails this one");
  Args.option("--jobs", JobCount, "N", "Parallel jobs (default: one a core)");
  Args.flag("--json", Json, "Print the summary as JSON, and nothing else");
}

unsigned RunOptions::jobs() const {
  return JobCount ? JobCount : hardware_concurrency().compute_thread_count();
}

/// The default folder must not keep a run from starting where the user may not
/// write.
static std::string chooseFolder(const RunOptions &Options, Console &Screen) {
  const std::string &Default = Options.DefaultOut;
  if (!Options.Out.empty() || Default.empty())
    return Options.Out;
  // Not in TMPDIR, which goes when the run ends.
  SmallString<64> Lasting, Path;
  sys::path::system_temp_directory(/*ErasedOnReboot=*/false, Lasting);
  if (sys::fs::can_write(sys::fs::exists(Default) ? Default : ".") ||
      sys::fs::createUniqueDirectory(Lasting + "/" + Default, Path))
    return Default;
  Screen.print(
      formatv("cannot write to ./{0}; using --out {1}\n", Default, Path).str());
  return Path.str().str();
}

Expected<std::unique_ptr<Results>> Results::begin(StringRef Command,
                                                  const RunOptions &Options,
                                                  ArrayRef<std::string> Flags) {
  std::unique_ptr<Results> R(new Results(Options.Json));
  if (Error Problem = loadRules(Options.RuleFiles).moveInto(R->Rules))
    return Problem;
  if (!Options.Baseline.empty()) {
    auto Earlier = Store::open(Options.Baseline, Store::MustExist);
    if (Error Problem = Earlier
                            ? (*Earlier)->measurements().moveInto(R->Baseline)
                            : Earlier.takeError())
      return Problem;
  }
  Summary &Run = R->Run = Summary::begin(Command, Options.Group);
  if (Error Problem = Options.Sides.makeSetups(Flags).moveInto(R->Setups))
    return stopRequested() ? R->end(std::move(Problem)).takeError()
                           : std::move(Problem);
  if (std::string Out = chooseFolder(Options, R->Screen); !Out.empty())
    if (Error Problem = Store::open(Out, Store::Create).moveInto(R->Folder))
      return Problem;

  const Setup &First = R->Setups.front();
  Run.Target = First.Machine->triple().str();
  Run.Flags = Flags;
  Run.Levels = First.Levels;
  Run.Reference = SideInfo::of(*First.Reference);
  for (const Setup &S : R->Setups)
    Run.Subjects.push_back({SideInfo::of(*S.Subject)});
  R->Causes.resize(R->Setups.size());
  return R;
}

ExplorerOptions Results::explorerOptions(unsigned Subject) const {
  ExplorerOptions Options{Setups[Subject], Setups, Rules};
  Options.Others.erase(Options.Others.begin() + Subject);
  return Options;
}

void Results::measure(unsigned Subject, StringRef Name, uint64_t Value) {
  // Enough to see a regression, and a bound on memory in a very long run.
  constexpr size_t MaxMeasurements = 200'000;
  // Subjects are matched by position, since a new build has another command.
  if (Measured.size() < MaxMeasurements)
    Measured[Subject ? formatv("subject {0}, {1}", Subject + 1, Name).str()
                     : Name.str()] = Value;
}

void Results::noteSupport(unsigned Subject, const Explorer &E) {
  Run.Subjects[Subject].Lacking = E.Lacking;
  for (const std::string &Name : E.Probed)
    measure(Subject, "feature " + Name + ": unsupported",
            is_contained(E.Lacking, Name));
  if (!E.Lacking.empty())
    Screen.print(Run.Subjects[Subject].Name + " does not support " +
                 join(E.Lacking, ", ") + "\n");
}

bool Results::repeatsEarlierCause(const Finding &F) const {
  return any_of(Run.Findings,
                [&](const Finding &Old) { return Old.accountsFor(F); });
}

void Results::addRefusal(unsigned Subject, const Finding &F) {
  std::string Gap = join(F.Why.Features, " + ");
  if (Gap.empty() || is_contained(Run.Subjects[Subject].Lacking, Gap))
    return;
  Run.Subjects[Subject].Lacking.push_back(Gap);
  measure(Subject, "feature " + Gap + ": unsupported", 1);
  Screen.print(formatv("{0} does not support {1}: {2}\n", F.Subject.Name, Gap,
                       StringRef(join(F.Explanation, "\n")).split('\n').first)
                   .str());
}

/// Joins \p F to the finding in \p List that has its ID, or adds it. Returns
/// the entry if it has changed, and whether the user has yet to hear of it.
static std::pair<Finding *, bool> keep(std::vector<Finding> &List, Finding F) {
  auto Kept = find_if(List, [&](const Finding &Old) { return Old.Id == F.Id; });
  if (Kept == List.end())
    return {&List.emplace_back(std::move(F)), true};
  // A rule may name a cause for one subject and not for another.
  bool IsNews = Kept->Known && !F.Known;
  if (!IsNews && is_contained(Kept->SharedBy, F.Subject.Name))
    return {nullptr, false};
  if (IsNews)
    std::swap(*Kept, F);
  for (const std::string &Name : F.SharedBy)
    if (!is_contained(Kept->SharedBy, Name))
      Kept->SharedBy.push_back(Name);
  return {&*Kept, IsNews};
}

Error Results::addFinding(unsigned Subject, Finding F) {
  if (GroupAcrossJobs && !F.Known && repeatsEarlierCause(F))
    return Error::success();
  if (F.Reduced)
    for (auto [Each, Known] : zip(Run.Subjects, Causes))
      if (is_contained(F.SharedBy, Each.Name) && !is_contained(Known, F.Why))
        Known.push_back(F.Why);
  if (F.Why.Shows == Symptom::Refusal) {
    addRefusal(Subject, F);
    return Error::success();
  }

  if (!F.Known && !F.Flaky)
    applyRules(Rules, F);
  if (F.Known && !is_contained(FiredRules, F.Rule))
    FiredRules.push_back(F.Rule);
  constexpr size_t MaxFlaky = 20;
  if (F.Flaky && Run.Flaky.size() >= MaxFlaky)
    return Error::success();
  auto [Kept, IsNews] = keep(F.Flaky ? Run.Flaky : Run.Findings, F);
  if (!Kept)
    return Error::success();

  // What the user is told of must already be on disk.
  if (Folder) {
    if (Error Problem = Folder->addFinding(*Kept))
      return Problem;
    if (Error Problem = Folder->saveRun(Run))
      return Problem;
  }
  if (IsNews)
    Screen.print(findingText(*Kept));
  return Error::success();
}

Error Results::absorb(unsigned Subject, Message M) {
  if (!M.Error.empty())
    return M.BadInput ? inputError("{0}", M.Error)
                      : harnessError("{0}", M.Error);
  static_cast<Counts &>(Run) += M.Done;
  for (const ExecutedSignature &S : M.Signatures) {
    uint64_t Weight = Distinct.add(S.Hash);
    Run.Signatures += Weight;
    Run.Leaves += Weight * S.Leaves;
  }
  for (const auto &[Name, Count] : M.Features)
    Run.Subjects[Subject].Features[Name] += Count;
  for (const auto &[Name, Value] : M.Measurements)
    measure(Subject, Name, Value);

  if (!M.Replayed.empty())
    Run.sight(M.Replayed,
              M.ReplayFailed ? Sighting::Changed : Sighting::Passes);

  if (M.Avoid && !is_contained(Causes[Subject], *M.Avoid))
    Causes[Subject].push_back(*M.Avoid);

  constexpr size_t MaxWarnings = 5;
  if (!M.Warning.empty() && !is_contained(Warnings, M.Warning) &&
      (Run.Command == "check" || Warnings.size() < MaxWarnings)) {
    Screen.print(StringRef(M.Warning).rtrim().str() + "\n");
    Warnings.push_back(std::move(M.Warning));
  }
  return M.Found ? addFinding(Subject, std::move(*M.Found)) : Error::success();
}

Error Results::tick(uint64_t Coverage) {
  using Seconds = std::chrono::duration<double>;
  Run.Seconds = Seconds(std::chrono::steady_clock::now() - Start).count();
  Run.CpuSeconds = cpuSeconds() - CpuBefore;
  // Points grow apart as the run goes on, so that there are never many.
  if (Coverage && (Run.Timeline.empty() ||
                   Run.Seconds >= Run.Timeline.back().Seconds * 1.15 + 0.5))
    Run.Timeline.push_back({Run.Seconds, Coverage, Run.Signatures});
  Screen.showProgress(Run);
  constexpr double SaveInterval = 30;
  if (!Folder || Run.Seconds - LastSave < SaveInterval)
    return Error::success();
  LastSave = Run.Seconds;
  return Folder->saveRun(Run);
}

Error Results::compareWithBaseline() {
  size_t Compared = 0;
  // Features come before the many cases that they explain.
  for (bool Features : {true, false})
    for (const auto &[Name, Value] : Measured)
      if (auto Old = Baseline->find(Name);
          Old != Baseline->end() && Name.starts_with("feature ") == Features) {
        ++Compared;
        if (Value > Old->second)
          Run.Regressions.push_back({Name, Old->second, Value});
      }
  if (Compared == 0)
    return inputError("the baseline has nothing in common with this run; run "
                      "the same files, or the same --seed and --cases");
  return Error::success();
}

Expected<ExitStatus> Results::end(Error Problem) {
  auto Also = [&](Error Next) {
    if (Problem)
      consumeError(std::move(Next));
    else
      Problem = std::move(Next);
  };
  Also(tick(0));
  if (Baseline && !Setups.empty())
    Also(compareWithBaseline());
  // Losing support is worse than the baseline, even if too little is left.
  if (Problem && !Run.Regressions.empty() && !Problem.isA<InputError>())
    Screen.print(toString(std::exchange(Problem, Error::success())) + "\n");

  for (const Rule &R : Rules)
    if (!Problem && Run.Command == "fuzz" && R.Generator == Run.Generator &&
        !is_contained(FiredRules, R.Name) &&
        !is_contained(Run.IdleRules, R.Name) &&
        any_of(Setups, [&](const Setup &S) { return R.concerns(S); }))
      Run.IdleRules.push_back(R.Name);
  Run.Finished = true;
  if (Problem)
    Run.Error = toStringWithoutConsuming(Problem);
  if (Folder) {
    Also(Folder->saveRun(Run));
    Also(Folder->saveMeasurements(Run, Measured));
  }
  Screen.showSummary(Run);
  if (Problem)
    return std::move(Problem);
  return Run.unknownFindings() || !Run.Regressions.empty()
             ? ExitStatus::Findings
             : ExitStatus::Clean;
}

} // namespace abismith
