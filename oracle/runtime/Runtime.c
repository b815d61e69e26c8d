#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#endif
#include "Runtime.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define COUNT(Array) (sizeof(Array) / sizeof *(Array))

int abi_one = 1;
int abi_copies, abi_moves, abi_fuse;
union abi_value abi_seen[ABI_SEEN_COUNT];
jmp_buf abi_landing;
void *abi_args[ABI_MAX_ARGUMENTS];
long abi_registers[ABI_REGISTER_COUNT];

#ifdef __x86_64__
__asm__(ABI_SHIM);
#else
void abi_shim(void) { __builtin_trap(); }
#endif

#ifdef __riscv
/// Clang moves a __bf16 by way of a float, and libgcc 12 has no way back.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
__attribute__((weak)) __bf16 __truncsfbf2(float Wide) {
  uint32_t Bits;
  memcpy(&Bits, &Wide, sizeof Bits);
  // It was a __bf16 before, so there is nothing to round.
  uint16_t High = Bits >> 16;
  __bf16 Narrow;
  memcpy(&Narrow, &High, sizeof Narrow);
  return Narrow;
}
#endif

enum {
  Dirt = 0xa5,
  /// Room for any generated object, and a multiple of any page size.
  SlotSize = 1 << 16,
  /// A case is a hang once it has lasted from one tick of CPU time to the next.
  TickMicroseconds = 100000
};

/// What a worker shares with its parent.
static struct Progress {
  volatile unsigned Case;
  unsigned Failures;
  volatile int Signal;
  /// The first failure of the current case, from its KIND on, or empty.
  char Failure[400];
} *Shared;

/// A value that the current case expects: spelt out in a string of facts, or
/// as a slot and a path of a table.
struct Expected {
  const char *Text;
  unsigned Slot, Size;
  uint64_t Path;
  unsigned char Bytes[16];
};

static struct {
  struct Expected Values[256];
  unsigned ValueCount;
  /// The bytes of the first mismatch, whose owner is looked up at the end.
  unsigned char Stray[16];
  unsigned StraySize;
  const volatile void *Objects[8192];
  unsigned ObjectCount;
  uintptr_t Frame;
  unsigned DeeperRounds;
} State;

//===--- Dirt -------------------------------------------------------------===//

typedef void Sink(long, long, long, long, long, long, long, long, double,
                  double, double, double, double, double, double, double);
static void ignore(long A, long B, long C, long D, long E, long F, long G,
                   long H, double I, double J, double K, double L, double M,
                   double N, double O, double P) {
  (void)(A | B | C | D | E | F | G | H);
  (void)(I + J + K + L + M + N + O + P);
}

/// Stale values in argument registers would hide a value that is looked for in
/// the wrong one.
static void dirtyRegisters(void) {
  static Sink *volatile Call = ignore;
  long N;
  double X;
  memset(&N, Dirt, sizeof N);
  memset(&X, Dirt, sizeof X);
  Call(N, N, N, N, N, N, N, N, X, X, X, X, X, X, X, X);
}

__attribute__((noinline)) static void dirtyStack(void) {
  static void *(*volatile Set)(void *, int, size_t) = memset;
  char Below[8192];
  Set(Below, Dirt, sizeof Below);
#if defined(__i386__) || defined(__x86_64__)
  // A mismatched call can leave the x87's stack full, or in MMX mode.
  __asm__ volatile("emms");
#endif
}

//===--- Failures ---------------------------------------------------------===//

static int hasFailed(void) { return Shared->Failure[0] != 0; }

__attribute__((format(printf, 1, 2))) static void say(const char *Format, ...) {
  size_t Used = strlen(Shared->Failure);
  va_list Values;
  va_start(Values, Format);
  vsnprintf(Shared->Failure + Used, sizeof Shared->Failure - Used, Format,
            Values);
  va_end(Values);
}

static void sayBytes(const unsigned char *Bytes, unsigned Size) {
  for (unsigned I = 0; I < Size; ++I)
    say("%02x", Bytes[I]);
}

static void sayPath(const struct Expected *E) {
  if (E->Text) {
    say("%.*s", (int)strcspn(E->Text, "="), E->Text);
    return;
  }
  if (E->Slot)
    say("arg %u", E->Slot - 1);
  else
    say("result");
  for (uint64_t Path = E->Path; Path; Path >>= 8) {
    unsigned Step = Path & 0xff;
    say(Step < 128 ? ".f%u" : "[%u]", Step < 128 ? Step - 1 : Step - 128);
  }
}

/// Adds whose pattern the mismatched bytes are.
static void sayOwner(void) {
  unsigned Size = State.StraySize < 4 ? State.StraySize : 4;
  static const unsigned char Untouched[] = {Dirt, Dirt, Dirt, Dirt};
  if (Size < 2)
    return;
  if (!memcmp(State.Stray, Untouched, Size)) {
    say(" (never written)");
    return;
  }
  for (unsigned I = 0; I < State.ValueCount; ++I) {
    const struct Expected *E = &State.Values[I];
    const unsigned char *At = memmem(E->Bytes, E->Size, State.Stray, Size);
    if (!At)
      continue;
    say(At == E->Bytes ? " (as in " : " (as from byte %d of ",
        (int)(At - E->Bytes));
    sayPath(E);
    say(")");
    return;
  }
}

static void compare(const char *Kind, const struct Expected *E,
                    const unsigned char *Actual) {
  if (!hasFailed() && memcmp(E->Bytes, Actual, E->Size) != 0) {
    say("%s\t", Kind);
    sayPath(E);
    say("\t");
    sayBytes(E->Bytes, E->Size);
    say("\t");
    sayBytes(Actual, E->Size);
    memcpy(State.Stray, Actual, State.StraySize = E->Size);
  } else if (State.ValueCount < COUNT(State.Values)) {
    State.Values[State.ValueCount++] = *E;
  }
}

//===--- Checks -----------------------------------------------------------===//

static void checkPointer(const struct Expected *E, const union abi_value *Seen,
                         uintptr_t StackTop) {
  uintptr_t Actual = (uintptr_t)Seen->Pointers[0];
  if (hasFailed() || Actual - (uintptr_t)Seen->Pointers[1] < E->Bytes[0])
    return;
  say("identity\t");
  sayPath(E);
  say("\ta pointer into its own object\t%s",
      StackTop - Actual - 1 < 1 << 20 ? "a pointer into a dead stack frame"
                                      : "a pointer to somewhere else");
}

static unsigned hexDigit(char C) { return C <= '9' ? C - '0' : C - 'a' + 10; }

void abi_check(int IsNeighbour, const char *Facts) {
  uintptr_t StackTop = (uintptr_t)__builtin_frame_address(0) + 2 * sizeof(long);
  for (const union abi_value *Seen = abi_seen; *Facts; ++Seen, ++Facts) {
    char Mode = *Facts++;
    struct Expected E = {.Text = Facts};
    for (Facts = strchr(Facts, '=') + 1; *Facts != ';'; Facts += 2)
      E.Bytes[E.Size++] = hexDigit(Facts[0]) << 4 | hexDigit(Facts[1]);
    if (Mode == 'p') {
      checkPointer(&E, Seen, StackTop);
      continue;
    }
    // Show the extension too only when it alone is wrong.
    if (Mode != 'b' && !memcmp(E.Bytes, Seen->Bytes, E.Size)) {
      int Negative = Mode == 's' && E.Bytes[E.Size - 1] >> 7;
      memset(E.Bytes + E.Size, -Negative, 8 - E.Size);
      if (memcmp(E.Bytes, Seen->Bytes, 8) != 0)
        E.Size = 8;
    }
    compare(IsNeighbour ? "neighbour" : "value", &E, Seen->Bytes);
  }
  dirtyRegisters();
}

void abi_made(const volatile void *Object) {
  if (State.ObjectCount < COUNT(State.Objects))
    State.Objects[State.ObjectCount++] = Object;
}

void abi_destroyed(const volatile void *Object) {
  for (unsigned I = State.ObjectCount; I--;)
    if (State.Objects[I] == Object) {
      State.Objects[I] = State.Objects[--State.ObjectCount];
      return;
    }
  if (!hasFailed())
    say("identity\tdestructor\ta live object\tan address where none lives");
}

void abi_publish(const volatile void *Object, long Align) {
  long Excess = (long)((uintptr_t)Object % Align);
  if (Excess && !hasFailed())
    say("neighbour\talignment\ta multiple of %ld\t%ld past one", Align, Excess);
}

void *abi_guard(const void *Object, long Size) {
  static unsigned Next;
  char *Slot = abi_args[Next++ % ABI_MAX_ARGUMENTS];
  return memcpy(Slot + SlotSize - Size, Object, Size);
}

void abi_round(int Round) {
  uintptr_t Frame = (uintptr_t)__builtin_frame_address(0);
  State.DeeperRounds = Round ? State.DeeperRounds + (Frame < State.Frame) : 0;
  State.Frame = Frame;
  if (State.DeeperRounds == ABI_ROUNDS - 1 && !hasFailed())
    say("neighbour\tstack\tthe same depth\tdeeper in every round");
}

void abi_jump(void) { longjmp(abi_landing, 1); }

//===--- Tables -----------------------------------------------------------===//

/// Fills the object in a slot of a signature, or checks it. Slot 0 is the
/// result. Every byte of a pattern tells its slot and position.
static void walk(const unsigned *Signature, unsigned Slot, void *Object,
                 int Fill) {
  const unsigned *Field = Signature - Signature[1 + Slot];
  unsigned Position = 128 + 23 * Slot;
  for (unsigned Fields = *Field++; Fields--; Field += 4) {
    unsigned Class = Field[1] >> 8;
    struct Expected E = {.Slot = Slot,
                         .Size = Field[1] & 0xff,
                         .Path = Field[2] | (uint64_t)Field[3] << 32};
    for (unsigned I = 0; I < E.Size; ++I)
      E.Bytes[I] = 1 + Position++ % 251;
    // Keep to valid bools and to normal floating-point numbers.
    unsigned char *Top = &E.Bytes[E.Size - 1];
    if (Class == ABI_BOOL)
      *Top &= 1;
    if (Class >= ABI_FLOAT)
      *Top = 0x40 | (*Top & 0x83);
    if (Class == ABI_X87)
      E.Bytes[7] |= 0x80;
    unsigned char *At = (unsigned char *)Object + Field[0];
    if (Fill)
      memcpy(At, E.Bytes, E.Size);
    else
      compare("value", &E, At);
  }
}

void abi_fill(const unsigned *Signature) {
  for (unsigned I = 0; I < *Signature; ++I)
    walk(Signature, I + 1, abi_args[I], 1);
  dirtyRegisters();
}

void abi_callee(const unsigned *Signature, void *Result, ...) {
  va_list Arguments;
  va_start(Arguments, Result);
  walk(Signature, 0, Result, 1);
  for (unsigned I = 0; I < *Signature; ++I)
    walk(Signature, I + 1, va_arg(Arguments, void *), 0);
  va_end(Arguments);
  dirtyRegisters();
}

void abi_result(const unsigned *Signature, const void *Result) {
  walk(Signature, 0, (void *)Result, 0);
}

//===--- Workers ----------------------------------------------------------===//

static void onSignal(int Signal) {
  static unsigned CaseAtLastTick = -1;
  if (Signal == SIGPROF && CaseAtLastTick != Shared->Case) {
    CaseAtLastTick = Shared->Case;
    return;
  }
  Shared->Signal = Signal;
  _exit(1);
}

/// Returns 0 if the worker cannot be set up.
static int prepareWorker(void) {
  static const int Signals[] = {SIGSEGV, SIGBUS,  SIGILL, SIGFPE,
                                SIGABRT, SIGTRAP, SIGPROF};
  // Each slot is followed by an unreadable one. The last is the signal stack.
  for (unsigned I = 0; I <= ABI_MAX_ARGUMENTS; ++I) {
    char *Slot = mmap(0, (size_t)2 * SlotSize, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (Slot == MAP_FAILED || mprotect(Slot + SlotSize, SlotSize, PROT_NONE))
      return 0;
    if (I < ABI_MAX_ARGUMENTS)
      abi_args[I] = Slot;
    else
      sigaltstack(&(stack_t){.ss_sp = Slot, .ss_size = SlotSize}, 0);
  }
  struct sigaction Action = {.sa_flags = SA_ONSTACK | SA_RESTART};
  Action.sa_handler = onSignal;
  for (unsigned I = 0; I < COUNT(Signals); ++I)
    sigaction(Signals[I], &Action, 0);
  sigprocmask(SIG_SETMASK, &Action.sa_mask, 0);
  struct itimerval Ticks = {{0, TickMicroseconds}, {0, TickMicroseconds}};
  return setitimer(ITIMER_PROF, &Ticks, 0) == 0;
}

/// Writes out the current case's failure, if any, and moves on to the next.
static void finishCase(int FD) {
  if (hasFailed()) {
    dprintf(FD, "fail\t%u\t%s\n", Shared->Case, Shared->Failure);
    Shared->Failure[0] = 0;
    ++Shared->Failures;
  }
  ++Shared->Case;
}

/// A faulty case may clobber callee-saved registers, so nothing is kept in a
/// local across the call.
__attribute__((noreturn)) static void work(void (*const *Cases)(void),
                                           unsigned Count, int FD) {
  static volatile struct {
    void (*const *Cases)(void);
    unsigned Count;
    int FD;
  } Job;
  Job.Cases = Cases;
  Job.Count = Count;
  Job.FD = FD;
  while (Shared->Case < Job.Count) {
    State.ValueCount = State.StraySize = State.ObjectCount = 0;
    abi_copies = abi_moves = abi_fuse = 0;
    dirtyStack();
    dirtyRegisters();
    Job.Cases[Shared->Case]();
    sayOwner();
    if (State.ObjectCount && !hasFailed())
      say("identity\tlifetime\tevery object destroyed\t%u never destroyed",
          State.ObjectCount);
    if (abi_copies || abi_moves)
      dprintf(Job.FD, "copies\t%u\t%d\t%d\n", Shared->Case, abi_copies,
              abi_moves);
    finishCase(Job.FD);
  }
  _exit(0);
}

/// Returns 0 if no worker could be started.
static int runWorker(void (*const *Cases)(void), unsigned Count, int FD) {
  enum { Unprepared = 99 };
  Shared->Signal = 0;
  pid_t Parent = getpid(), Worker = fork();
  if (Worker == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != Parent || !prepareWorker())
      _exit(Unprepared);
    work(Cases, Count, FD);
  }
  int Status = 0;
  while (Worker > 0 && waitpid(Worker, &Status, 0) < 0)
    if (errno != EINTR)
      return 0;
  if (Worker < 0 || (WIFEXITED(Status) && WEXITSTATUS(Status) == Unprepared))
    return 0;
  if (Shared->Case >= Count)
    return 1;

  int Signal = WIFSIGNALED(Status) ? WTERMSIG(Status) : Shared->Signal;
  if (!hasFailed() && Signal == SIGPROF)
    say("hang\tcall\ta return\tno end");
  else if (!hasFailed())
    say("crash\tcall\ta return\t%s", Signal ? strsignal(Signal) : "an exit");
  finishCase(FD);
  return 1;
}

int abi_run(void (*const *Cases)(void), unsigned Count, int FD) {
  Shared = mmap(0, sizeof *Shared, PROT_READ | PROT_WRITE,
                MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Shared == MAP_FAILED)
    return -1;
  int Ran = 1;
  while (Ran && Shared->Case < Count)
    Ran = runWorker(Cases, Count, FD);
  int Failures = Ran ? (int)Shared->Failures : -1;
  munmap(Shared, sizeof *Shared);
  if (Ran)
    dprintf(FD, "done\t%u\n", Count);
  return Failures;
}

#ifdef ABI_MAIN
extern void (*const abi_cases[])(void);
extern const unsigned abi_case_count;

/// The exit status is 0 if all is well, 1 if a case failed, and 3 if the cases
/// could not be run.
int main(void) {
  int Failures = abi_run(abi_cases, abi_case_count, STDOUT_FILENO);
  return Failures < 0 ? 3 : Failures > 0;
}
#endif
