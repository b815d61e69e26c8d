#include "oracle/run/Pairings.h"

#include "oracle/runtime/Runtime.h"

#include <csignal>
#include <sys/time.h>
#include <unistd.h>

using namespace llvm;

namespace abismith {

/// The runtime limits each case of a batch itself.
static constexpr double BatchSeconds = 120;

static Limits limitOf(double Seconds) {
  return {.CpuSeconds = static_cast<unsigned>(std::ceil(Seconds))};
}

/// Ends this process as its limit on CPU time would, \p Seconds from now.
static void stopAfter(double Seconds) {
  std::signal(SIGVTALRM, [](int) { std::raise(SIGXCPU); });
  auto Micro = static_cast<suseconds_t>(Seconds * 1e6);
  itimerval Timer{.it_value = {Micro / 1'000'000, Micro % 1'000'000}};
  setitimer(ITIMER_VIRTUAL, &Timer, nullptr);
}

static Expected<int> runBatch(Jit &Loader, ArrayRef<Jit::Image> Objects) {
  auto Table = Loader.load(Objects, {"abi_cases", "abi_case_count"});
  if (!Table)
    return Table.takeError();
  abi_run(static_cast<void (*const *)()>((*Table)[0]),
          *static_cast<unsigned *>((*Table)[1]), STDOUT_FILENO);
  return 0;
}

static Expected<int> runMain(Jit &Loader, ArrayRef<Jit::Image> Objects,
                             double Seconds) {
  auto Main = Loader.load(Objects, {"main"});
  if (!Main)
    return Main.takeError();
  stopAfter(Seconds);
  return reinterpret_cast<int (*)()>(Main->front())();
}

std::vector<Pairing> pairingsOf(const Setup &S, const Build &B) {
  std::vector<Pairing> Pairings;
  if (S.Focus) {
    if (S.Focus->isRun())
      Pairings.push_back({S.Focus->Caller, S.Focus->Callee, S.Focus->Level});
    return Pairings;
  }
  for (Role Caller : BothRoles)
    for (Role Callee : BothRoles)
      for (unsigned Level : S.Levels)
        if (B.TwoHalves || Caller == Callee)
          Pairings.push_back({Caller, Callee, Level});
  return Pairings;
}

/// The flags, of the user or in a side's command, that bring in a library.
static std::vector<std::string> runtimeFlags(const Setup &S) {
  std::vector<std::string> Found;
  for (const auto *Words :
       {&S.Flags, &S.Reference->Command, &S.Subject->Command})
    for (StringRef Word : *Words)
      for (StringRef Prefix : {"-fsanitize=", "--coverage", "-stdlib="})
        if (Word.starts_with(Prefix))
          Found.push_back(Word.str());
  return Found;
}

bool PairingRunner::canUseJit() const {
  return (Batch || AllowJit) && S.Machine->isNative() &&
         S.Reference->RunsInJit && S.Subject->RunsInJit &&
         runtimeFlags(S).empty();
}

Expected<Run> PairingRunner::runInJit(ArrayRef<Jit::Image> Objects,
                                      double Seconds) {
  // Each child inherits one that has loaded nothing.
  static Jit *Fresh = nullptr;
  if (!Fresh) {
    auto Created = Jit::create();
    if (!Created)
      return Created.takeError();
    Fresh = Created->release();
  }
  Expected<Exit> End = isolate(
      [&](raw_ostream &Reply) {
        Expected<int> Status = Batch ? runBatch(*Fresh, Objects)
                                     : runMain(*Fresh, Objects, Seconds);
        if (Status)
          return *Status;
        Reply << toString(Status.takeError());
        return 1;
      },
      limitOf(Seconds));
  if (!End)
    return End.takeError();
  if (!End->Reply.empty())
    return Run{End->Reply};
  return Run{std::nullopt, std::move(*End)};
}

Expected<Run> PairingRunner::linkAndRun(std::vector<std::string> Paths,
                                        double Seconds) {
  if (Batch)
    if (Error Problem =
            S.Machine->runtimeObject().moveInto(Paths.emplace_back()))
      return Problem;
  for (Role R : BothRoles)
    append_range(Paths, S.side(R).Libraries);
  std::vector<std::string> Flags = runtimeFlags(S);
  Limits Bounds = limitOf(Seconds);
  // Sanitizers and emulators reserve far more memory than they use.
  if (!Flags.empty() || !S.Machine->isNative())
    Bounds.MemoryMiB = 0;
  append_range(Flags, B.Source.Flags);

  // Every pairing has the same name, since a program may print its own.
  std::string Executable = B.Folder / "program";
  Expected<Exit> Linked =
      S.Machine->link(Paths, B.Source.Lang, Flags, Executable);
  if (!Linked)
    return Linked.takeError();
  if (!Linked->succeeded())
    return Run{Linked->Errors};
  Expected<Exit> End = S.Machine->run(Executable, Bounds);
  if (!End)
    return End.takeError();
  return Run{std::nullopt, std::move(*End)};
}

Expected<Run> PairingRunner::run(const Pairing &P) {
  std::vector<Jit::Image> Objects;
  for (const Build::Half &Paths : B.halves(P.Caller, P.Callee, P.Level)) {
    Jit::Image &Parts = Objects.emplace_back();
    for (const std::string &Path : Paths)
      if (Error Problem = readFile(Path).moveInto(Parts.emplace_back()))
        return Problem;
  }
  if (auto Known = Results.find(Objects); Known != Results.end())
    return Known->second;
  double Seconds = Batch                         ? BatchSeconds
                   : P.isOnlyOf(Role::Reference) ? ReferenceSeconds
                                                 : SubjectSeconds;
  Expected<Run> Result =
      canUseJit() ? runInJit(Objects, Seconds)
                  : linkAndRun(B.objects(P.Caller, P.Callee, P.Level), Seconds);
  if (Result)
    Results[std::move(Objects)] = *Result;
  return Result;
}

Expected<Run> PairingRunner::runAgain(const Pairing &P) {
  Results.clear();
  return run(P);
}

} // namespace abismith
