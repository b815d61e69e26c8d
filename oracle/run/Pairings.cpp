#include "oracle/run/Pairings.h"

#include "oracle/run/Jit.h"
#include "oracle/runtime/Runtime.h"

#include <unistd.h>

using namespace llvm;

namespace abismith {

/// The runtime limits each case of a batch itself.
static constexpr Limits BatchLimits{.CpuSeconds = 120};
static constexpr Limits ProgramLimits{.CpuSeconds = 10};

std::vector<Pairing> pairingsOf(const Setup &S, const Build &B) {
  std::vector<Pairing> Pairings;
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
  return Batch && S.Machine->isNative() && S.Reference->RunsInJit &&
         S.Subject->RunsInJit && runtimeFlags(S).empty();
}

Expected<Run> PairingRunner::runInJit(ArrayRef<std::string> Objects) {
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
        auto Table = Fresh->load(to_vector_of<StringRef>(Objects),
                                 {"abi_cases", "abi_case_count"});
        if (!Table) {
          Reply << toString(Table.takeError());
          return 1;
        }
        abi_run(static_cast<void (*const *)()>((*Table)[0]),
                *static_cast<unsigned *>((*Table)[1]), STDOUT_FILENO);
        return 0;
      },
      BatchLimits);
  if (!End)
    return End.takeError();
  if (!End->Reply.empty())
    return Run{End->Reply};
  return Run{std::nullopt, std::move(*End)};
}

Expected<Run> PairingRunner::linkAndRun(std::vector<std::string> Paths) {
  if (Batch)
    if (Error Problem =
            S.Machine->runtimeObject().moveInto(Paths.emplace_back()))
      return Problem;
  for (Role R : BothRoles)
    append_range(Paths, S.side(R).Libraries);
  std::vector<std::string> Flags = runtimeFlags(S);
  Limits Bounds = Batch ? BatchLimits : ProgramLimits;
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
  std::vector<std::string> Paths = B.objects(P.Caller, P.Callee, P.Level);
  std::vector<std::string> Objects;
  for (const std::string &Path : Paths)
    if (Error Problem = readFile(Path).moveInto(Objects.emplace_back()))
      return Problem;
  if (auto Known = Results.find(Objects); Known != Results.end())
    return Known->second;
  Expected<Run> Result = canUseJit() ? runInJit(Objects) : linkAndRun(Paths);
  if (Result)
    Results[std::move(Objects)] = *Result;
  return Result;
}

Expected<Run> PairingRunner::runAgain(const Pairing &P) {
  Results.clear();
  return run(P);
}

} // namespace abismith
