// How fast the code of each side runs, at -O2 under the JIT. Each pattern is
// timed for every side in turn, and `ratio` is clang's time over that side's.
#include "harness/Subjects.h"
#include "oracle/build/Build.h"
#include "oracle/run/Jit.h"

#include <benchmark/benchmark.h>

#include <chrono>

using namespace llvm;
using namespace abismith;

namespace {

/// The callee half is built apart, so that the optimiser cannot see into it.
constexpr const char *Patterns = R"(
#include <string>
struct Big { long a[BYTES / sizeof(long)]; };
struct Outer { int tag; Big big; };
Big make(long seed);
Big next(Big from);
long first(const Big *big);
std::string label(long seed);

#ifdef CALLEE
Big make(long seed) { Big r; for (long &element : r.a) element = seed; return r; }
Big next(Big from) { return make(from.a[0] + 1); }
long first(const Big *big) { return big->a[0]; }
std::string label(long seed) { return std::string(seed & 7, 'x'); }
#else
#define APART __attribute__((noinline))
APART Big either(long n) { Big r; if (n & 1) r = make(1); else r = make(2); return r; }
APART Big candidates(long n) { Big x = make(1), y = make(2); if (n & 7) return x; return y; }
APART Big early(long n) { Big x = make(n); x.a[1]++; return n < 0 ? make(2) : x; }
APART Outer wrapped(long n) { Big x = make(n); x.a[1]++; return {1, x}; }
template <int Depth> APART Big chained(long n) {
  if constexpr (Depth == 0) return make(n);
  else { Big x = chained<Depth - 1>(n); x.a[1]++; return n < 0 ? make(2) : x; }
}
template <int Depth> APART Big forwarded(long n) {
  if constexpr (Depth == 0) return make(n); else return forwarded<Depth - 1>(n + 1);
}
APART std::string relabel(long n) { std::string s = label(n); s += 'y'; return s; }

extern "C" {
long assign_in_loop(long n) {
  Big x; long sum = 0;
  for (long i = 0; i < 4; i++) { x = make(n + i); sum += x.a[(n + i) % (BYTES / 8)]; }
  return sum;
}
long assign_element(long n) { Big v[4]; v[n & 3] = make(n); return first(&v[n & 3]); }
long assign_across_invoke(long n) {
  try { Big x; x = make(n); return first(&x); } catch (int) { return 0; }
}
long feed_back(long n) { Big x = make(n); x = next(x); return x.a[n % (BYTES / 8)]; }
long assign_then_return(long n) { return either(n).a[0]; }
long two_candidates(long n) { return candidates(n).a[0]; }
long conditional_return(long n) { return early(n).a[0]; }
long wrap(long n) { return wrapped(n).big.a[0]; }
long call_chain(long n) { return chained<4>(n).a[0]; }
long forward_chain(long n) { return forwarded<4>(n).a[0]; }
long small_string(long n) { return relabel(n).size(); }
}
#endif
)";

const StringRef Names[] = {
    "assign_in_loop",     "assign_element", "assign_across_invoke", "feed_back",
    "assign_then_return", "two_candidates", "conditional_return",   "wrap",
    "call_chain",         "forward_chain",  "small_string"};
constexpr int64_t Sizes[] = {24, 64, 512, 4096, 65536};

using Pattern = long (*)(long);

/// The patterns for results of \p Bytes, as \p Subject builds them, or as clang
/// does if that is empty. There are none if the subject cannot build them.
ArrayRef<void *> load(StringRef Subject, int64_t Bytes) {
  static ExitOnError Check("copies benchmark: ");
  static Jit &Loader = *Check(Jit::create()).release();
  static std::map<std::pair<StringRef, int64_t>, std::vector<void *>> Loaded;
  auto [Entry, IsNew] = Loaded.try_emplace({Subject, Bytes});
  std::vector<void *> &Addresses = Entry->second;
  if (!IsNew)
    return Addresses;

  Role Maker = Subject.empty() ? Role::Reference : Role::Subject;
  SetupOptions Options = {.Levels = {2}};
  if (!Subject.empty())
    Options.Subjects = {Subject.str()};
  Program Source = {
      "patterns.cpp", Patterns, Language::CXX, {"-DBYTES=" + itostr(Bytes)}};
  Build Built = Check(
      buildProgram(Check(Options.makeSetups({})).front(), Source, {{Maker}}));
  if (Built.Result.Result != Outcome::Agree)
    return Addresses;
  std::string Caller = Check(readFile(Built.object(Maker, false, 2)));
  std::string Callee = Check(readFile(Built.object(Maker, true, 2)));
  return Addresses = Check(Loader.load({{Caller}, {Callee}}, Names));
}

constexpr long CallsPerRound = 64;

double secondsFor(Pattern Run) {
  auto Start = std::chrono::steady_clock::now();
  for (long N = 0; N < CallsPerRound; ++N)
    benchmark::DoNotOptimize(Run(N));
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
      .count();
}

double median(std::vector<double> &Values) {
  auto Middle = Values.begin() + Values.size() / 2;
  std::nth_element(Values.begin(), Middle, Values.end());
  return *Middle;
}

/// Rounds alternate with clang's code, so that both meet the same machine, and
/// the ratio is of medians, which a round that was interrupted does not move.
void runPattern(benchmark::State &State, StringRef Subject, size_t Index) {
  ArrayRef<void *> Addresses = load(Subject, State.range());
  if (Addresses.empty())
    return State.SkipWithError("this side cannot build the patterns");
  auto Ours = reinterpret_cast<Pattern>(Addresses[Index]);
  auto Clangs = reinterpret_cast<Pattern>(load("", State.range())[Index]);
  std::vector<double> OurTimes, ClangsTimes;
  while (State.KeepRunningBatch(CallsPerRound)) {
    ClangsTimes.push_back(secondsFor(Clangs));
    OurTimes.push_back(secondsFor(Ours));
    State.SetIterationTime(OurTimes.back());
  }
  State.counters["ratio"] = median(ClangsTimes) / median(OurTimes);
}

[[maybe_unused]] const bool Registered = [] {
  // scripts/nightly adds its subject.
  SmallVector<StringRef> Sides = {"", "lowering:copy", "lowering"};
  if (StringRef Extra = std::getenv("ABISMITH_BENCH_SUBJECT");
      !is_contained(Sides, Extra))
    Sides.push_back(Extra);
  for (auto [Index, Name] : enumerate(Names))
    for (StringRef Subject : Sides) {
      std::string Title = ("GeneratedCode/" + Name + "/" +
                           (Subject.empty() ? "clang" : Subject))
                              .str();
      auto *Timed = benchmark::RegisterBenchmark(Title.c_str(), runPattern,
                                                 Subject, Index);
      // A string's size does not vary.
      for (int64_t Bytes : ArrayRef(Sizes).take_front(
               Name == "small_string" ? 1 : std::size(Sizes)))
        Timed->Arg(Bytes);
      Timed->UseManualTime();
    }
  return true;
}();

} // namespace
