#include "harness/commands/Command.h"
#include "oracle/support/Errors.h"
#include "oracle/support/ScratchRoot.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/WithColor.h"

#include <CLI/CLI.hpp>
#include <csignal>

using namespace llvm;
using namespace abismith;

namespace abismith {
#define COMMAND(Name, Factory, Summary) std::unique_ptr<Command> Factory();
#include "harness/commands/Commands.def"
} // namespace abismith

static ExitStatus report(Error Failure) {
  ExitStatus Status = Failure.isA<InputError>() ? ExitStatus::BadInput
                                                : ExitStatus::HarnessFailed;
  WithColor::error(errs(), "abismith")
      << StringRef(toString(std::move(Failure))).rtrim() << "\n";
  return Status;
}

static ExitStatus runCommandLine(ArrayRef<char *> Words) {
  CLI::App App("A differential fuzzer for code that passes and returns "
               "aggregates.\nFlags after -- go to every compiler.",
               "abismith");
  App.set_version_flag("--version", "abismith " ABISMITH_VERSION
                                    " (LLVM " LLVM_VERSION_STRING ")");
  App.require_subcommand(0, 1);
  std::map<CLI::App *, std::unique_ptr<Command>> Commands;
#define COMMAND(Name, Factory, Summary)                                        \
  Commands[App.add_subcommand(Name, Summary)] = Factory();
#include "harness/commands/Commands.def"
  for (auto &[Parser, Subcommand] : Commands) {
    Arguments Args(*Parser);
    Subcommand->declare(Args);
  }

  ArrayRef<char *> Own =
      Words.take_until([](StringRef Word) { return Word == "--"; });
  try {
    App.parse(static_cast<int>(Own.size()), Own.data());
  } catch (const CLI::Success &Request) {
    App.exit(Request);
    return ExitStatus::Clean;
  } catch (const CLI::ParseError &Failure) {
    return report(
        inputError("{0}\nRun with --help for the options.", Failure.what()));
  }
  if (App.get_subcommands().empty())
    return report(inputError("no command given\n{0}", App.help()));

  Command &Chosen = *Commands[App.get_subcommands().front()];
  if (Own.size() < Words.size())
    Chosen.CompilerFlags.assign(Own.end() + 1, Words.end());
  // A limit on the size of files is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  ScratchRoot Scratch;
  Expected<ExitStatus> Status = Chosen.run();
  return Status ? *Status : report(Status.takeError());
}

int main(int Count, char **Words) {
  return static_cast<int>(runCommandLine(ArrayRef(Words, Count)));
}
