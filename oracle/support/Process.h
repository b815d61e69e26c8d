// Child processes with limits. Anything that may crash or hang runs in one:
// LLVM and clang themselves, other compilers, and the code under test.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <string>
#include <vector>

namespace abismith {

/// Zero means no limit.
struct Limits {
  /// Time is counted on the CPU, so that a busy machine causes no timeout. A
  /// child that sleeps is stopped after six times as long on the clock.
  unsigned CpuSeconds = 60;
  unsigned MemoryMiB = 4096;
};

/// How a child ended, and what it wrote.
struct Exit {
  enum Kind { Exited, Signalled, TimedOut } How = Exited;
  /// The exit status or the signal.
  int Code = 0;
  std::string Output;
  std::string Errors;
  /// What it wrote to the stream that it was given.
  std::string Reply;

  bool succeeded() const { return How == Exited && Code == 0; }
  /// "exit status 1", "Segmentation fault" or "timeout".
  std::string describe() const;
};

/// A forked copy of this process, which must have one thread. The child and
/// all that it starts end with this object or this process, even on SIGKILL.
class Child {
public:
  /// Gets an unbuffered stream to the parent, and gives the exit status.
  using Body = llvm::function_ref<int(llvm::raw_ostream &Reply)>;

  static llvm::Expected<std::unique_ptr<Child>>
  start(Body Work, Limits Bounds, llvm::StringRef Input = "");
  ~Child();

  /// Sleeps until one of \p Children replies or ends, a signal arrives, or
  /// \p Patience runs out.
  static void waitForAny(llvm::ArrayRef<Child *> Children,
                         std::chrono::milliseconds Patience);

  /// Removes the whole lines from the reply so far.
  std::vector<std::string> takeLines();
  bool hasEnded() const { return Ended; }
  /// Waits for the end.
  Exit finish();

private:
  Child() = default;
  void update();
  void stop();

  int Pid = -1, PidFd = -1, ReplyFd = -1, OutputFd = -1, ErrorsFd = -1;
  std::chrono::steady_clock::time_point Deadline;
  bool Ended = false;
  Exit Result;
};

enum class OnStop {
  /// isolate and execute give up with an error.
  Abandon,
  /// They go on, for a command that must judge what it has before it ends.
  WindUp,
};

/// From here on, SIGINT and SIGTERM make stopRequested true, and do not end the
/// process.
void catchStopSignals(OnStop Response = OnStop::Abandon);
bool stopRequested();

/// Runs \p Work in a child, to its end.
llvm::Expected<Exit> isolate(Child::Body Work, Limits Bounds = {});

/// The text or the error that \p Work gives in a child. If the child dies, the
/// error is \p OnCrash's.
llvm::Expected<std::string>
attempt(llvm::function_ref<llvm::Expected<std::string>()> Work,
        llvm::function_ref<llvm::Error(const Exit &)> OnCrash,
        Limits Bounds = {});

struct Invocation {
  /// The first is looked up in PATH.
  std::vector<std::string> Words;
  Limits Bounds;
  std::string Input;
  /// The working folder, if not ours.
  std::string Folder;
};

/// Runs a program to its end. It is an error if it cannot be started.
llvm::Expected<Exit> execute(const Invocation &Call);

/// Splits a command into words as a shell would, expanding nothing.
std::vector<std::string> splitCommand(llvm::StringRef Command);
/// The reverse, for a command that the user can paste.
std::string joinCommand(llvm::ArrayRef<std::string> Words);

/// CPU time of this process and of the children that have ended.
double cpuSeconds();

} // namespace abismith
