#include "oracle/support/Process.h"

#include "oracle/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/StringSaver.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using Clock = std::chrono::steady_clock;

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" __attribute__((weak)) void __asan_init();

namespace abismith {

static constexpr unsigned ClockPerCpu = 6;
static constexpr rlim_t MaxFileBytes = rlim_t(1) << 29;

static volatile std::sig_atomic_t StopRequested = 0;
static OnStop StopResponse = OnStop::Abandon;

void catchStopSignals(OnStop Response) {
  StopResponse = Response;
  for (int Signal : {SIGINT, SIGTERM})
    std::signal(Signal, [](int) { StopRequested = 1; });
}

bool stopRequested() { return StopRequested; }

std::string Exit::describe() const {
  switch (How) {
  case Exited:
    return "exit status " + itostr(Code);
  case Signalled:
    return strsignal(Code);
  case TimedOut:
    return "timeout";
  }
  llvm_unreachable("unknown kind of exit");
}

static void setLimit(int Resource, rlim_t Value) {
  rlimit Limit{};
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Limit.rlim_max, Value);
  setrlimit(Resource, &Limit);
}

/// Makes the calling child lead a process group that dies with its parent.
static void confine(pid_t Parent, Limits Bounds) {
  setpgid(0, 0);
  for (int Signal : {SIGINT, SIGTERM, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT,
                     SIGTRAP, SIGALRM, SIGPIPE, SIGXCPU, SIGXFSZ})
    std::signal(Signal, SIG_DFL);
  StopRequested = 0;
  std::signal(SIGHUP, [](int) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  if (getppid() != Parent)
    _exit(1);

  setLimit(RLIMIT_CORE, 0);
  if (Bounds.CpuSeconds) {
    setLimit(RLIMIT_CPU, Bounds.CpuSeconds);
    setLimit(RLIMIT_FSIZE, MaxFileBytes);
  }
  // AddressSanitizer's shadow memory would count against the limit.
  setLimit(RLIMIT_DATA, Bounds.MemoryMiB && !__asan_init
                            ? rlim_t(Bounds.MemoryMiB) << 20
                            : RLIM_INFINITY);
}

static void appendAvailable(int Fd, std::string &Text) {
  char Chunk[1 << 16];
  for (ssize_t Size; (Size = read(Fd, Chunk, sizeof Chunk)) > 0;)
    Text.append(Chunk, Size);
}

Expected<std::unique_ptr<Child>> Child::start(Body Work, Limits Bounds,
                                              StringRef Input) {
  std::unique_ptr<Child> C(new Child);
  int Pipe[2] = {-1, -1};
  int InputFd = memfd_create("stdin", MFD_CLOEXEC);
  C->OutputFd = memfd_create("stdout", MFD_CLOEXEC);
  C->ErrorsFd = memfd_create("stderr", MFD_CLOEXEC);
  pid_t Parent = getpid();
  outs().flush();
  std::fflush(nullptr);
  if (InputFd >= 0 && C->OutputFd >= 0 && C->ErrorsFd >= 0 &&
      pwrite(InputFd, Input.data(), Input.size(), 0) >= 0 &&
      pipe2(Pipe, O_CLOEXEC) == 0)
    C->Pid = fork();

  if (C->Pid == 0) {
    confine(Parent, Bounds);
    dup2(InputFd, STDIN_FILENO);
    dup2(C->OutputFd, STDOUT_FILENO);
    dup2(C->ErrorsFd, STDERR_FILENO);
    raw_fd_ostream Reply(Pipe[1], /*shouldClose=*/false, /*unbuffered=*/true);
    int Status = Work(Reply);
    outs().flush();
    std::fflush(nullptr);
    _exit(Status);
  }

  if (C->Pid > 0) {
    setpgid(C->Pid, C->Pid);
    C->PidFd = static_cast<int>(syscall(SYS_pidfd_open, C->Pid, 0));
  }
  std::string Cause = sys::StrError();
  close(InputFd);
  close(Pipe[1]);
  C->ReplyFd = Pipe[0];
  if (C->PidFd < 0)
    return harnessError("cannot start a process: {0}", Cause);
  fcntl(C->ReplyFd, F_SETFL, O_NONBLOCK);
  C->Deadline =
      Bounds.CpuSeconds
          ? Clock::now() + std::chrono::seconds(Bounds.CpuSeconds * ClockPerCpu)
          : Clock::time_point::max();
  return C;
}

Child::~Child() {
  if (Pid > 0 && !Ended)
    stop();
  for (int Fd : {PidFd, ReplyFd, OutputFd, ErrorsFd})
    close(Fd);
}

void Child::stop() {
  // Until it is reaped, no other process can take the child's number.
  kill(-Pid, SIGKILL);
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Pid, &Status, 0);
  Ended = true;
  if (WIFEXITED(Status))
    Result.Code = WEXITSTATUS(Status);
  else if (Result.Code = WTERMSIG(Status); Result.Code == SIGXCPU)
    Result.How = Exit::TimedOut;
  else
    Result.How = Exit::Signalled;
}

void Child::update() {
  if (Ended)
    return;
  pollfd End{PidFd, POLLIN, 0};
  if (poll(&End, 1, 0) > 0) {
    stop();
  } else if (Clock::now() > Deadline) {
    stop();
    Result.How = Exit::TimedOut;
  }
  appendAvailable(ReplyFd, Result.Reply);
}

void Child::waitForAny(ArrayRef<Child *> Children,
                       std::chrono::milliseconds Patience) {
  std::vector<pollfd> Events;
  for (Child *C : Children) {
    Events.push_back({C->PidFd, POLLIN, 0});
    Events.push_back({C->ReplyFd, POLLIN, 0});
  }
  poll(Events.data(), Events.size(), static_cast<int>(Patience.count()));
  for (auto [Index, C] : enumerate(Children)) {
    C->update();
    // A closed pipe is always ready, and an exiting child closes it early.
    if (Events[2 * Index + 1].revents & POLLHUP)
      close(std::exchange(C->ReplyFd, -1));
  }
}

std::vector<std::string> Child::takeLines() {
  size_t End = Result.Reply.rfind('\n');
  if (End == std::string::npos)
    return {};
  std::vector<std::string> Lines;
  for (StringRef Line : split(StringRef(Result.Reply).take_front(End), '\n'))
    Lines.push_back(Line.str());
  Result.Reply.erase(0, End + 1);
  return Lines;
}

Exit Child::finish() {
  while (!Ended)
    waitForAny(this, std::chrono::seconds(1));
  for (auto [Fd, Text] :
       {std::pair(OutputFd, &Result.Output), {ErrorsFd, &Result.Errors}}) {
    lseek(Fd, 0, SEEK_SET);
    appendAvailable(Fd, *Text);
  }
  return std::move(Result);
}

static Expected<Exit> finishUnlessStopped(Expected<std::unique_ptr<Child>> C) {
  if (!C)
    return C.takeError();
  while (!(*C)->hasEnded()) {
    if (StopRequested && StopResponse == OnStop::Abandon)
      return harnessError("stopped by a signal");
    Child::waitForAny(C->get(), std::chrono::milliseconds(500));
  }
  return (*C)->finish();
}

Expected<Exit> isolate(Child::Body Work, Limits Bounds) {
  return finishUnlessStopped(Child::start(Work, Bounds));
}

Expected<std::string> attempt(function_ref<Expected<std::string>()> Work,
                              function_ref<Error(const Exit &)> OnCrash,
                              Limits Bounds) {
  // The reply's first byte says what the rest is.
  enum : char { Text = 't', BadInput = 'i', Failure = 'f' };
  Expected<Exit> End = isolate(
      [&](raw_ostream &Reply) {
        if (Expected<std::string> Result = Work())
          Reply << char(Text) << *Result;
        else
          Reply << char(Result.errorIsA<InputError>() ? BadInput : Failure)
                << toString(Result.takeError());
        return 0;
      },
      Bounds);
  if (!End)
    return End.takeError();
  if (!End->succeeded() || End->Reply.empty())
    return OnCrash(*End);
  std::string Rest = End->Reply.substr(1);
  if (End->Reply[0] == Text)
    return Rest;
  return End->Reply[0] == BadInput ? inputError("{0}", Rest)
                                   : harnessError("{0}", Rest);
}

/// Runs the program and ends as it does. Staying between it and our parent is
/// what lets us take its own children along when the parent dies.
static int supervise(const Invocation &Call, raw_ostream &Reply) {
  std::vector<char *> Argv;
  Argv.reserve(Call.Words.size() + 1);
  for (const std::string &Word : Call.Words)
    Argv.push_back(const_cast<char *>(Word.c_str()));
  Argv.push_back(nullptr);
  pid_t Pid = 0;
  int Failure =
      !Call.Folder.empty() && chdir(Call.Folder.c_str()) != 0
          ? errno
          : posix_spawnp(&Pid, Argv[0], nullptr, nullptr, Argv.data(), environ);
  if (Failure) {
    Reply << sys::StrError(Failure);
    return 1;
  }
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Pid, &Status, 0);
  if (WIFSIGNALED(Status)) {
    std::signal(WTERMSIG(Status), SIG_DFL);
    raise(WTERMSIG(Status));
  }
  return WEXITSTATUS(Status);
}

Expected<Exit> execute(const Invocation &Call) {
  if (Call.Words.empty())
    return inputError("the command is empty");
  Expected<Exit> Result = finishUnlessStopped(
      Child::start([&](raw_ostream &Reply) { return supervise(Call, Reply); },
                   Call.Bounds, Call.Input));
  if (Result && !Result->Reply.empty())
    return harnessError("cannot run {0}: {1}", Call.Words[0], Result->Reply);
  return Result;
}

std::vector<std::string> splitCommand(StringRef Command) {
  BumpPtrAllocator Arena;
  StringSaver Saver(Arena);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Command, Saver, Words);
  return {Words.begin(), Words.end()};
}

std::string joinCommand(ArrayRef<std::string> Words) {
  auto Quote = [](StringRef Word) {
    auto IsPlain = [](char C) {
      return isAlnum(C) || StringRef("-+_=:,./@%").contains(C);
    };
    if (!Word.empty() && all_of(Word, IsPlain))
      return Word.str();
    SmallVector<StringRef> Parts;
    Word.split(Parts, '\'');
    return "'" + join(Parts, "'\\''") + "'";
  };
  return join(map_range(Words, Quote), " ");
}

double cpuSeconds() {
  double Seconds = 0;
  for (auto Who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage Usage{};
    getrusage(Who, &Usage);
    for (timeval Time : {Usage.ru_utime, Usage.ru_stime})
      Seconds += Time.tv_sec + Time.tv_usec / 1e6;
  }
  return Seconds;
}

} // namespace abismith
