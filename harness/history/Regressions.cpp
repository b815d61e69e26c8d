#include "harness/history/Regressions.h"

#include <set>

using namespace llvm;

namespace abismith {
namespace {

/// A run time is worse only when the middle halves of the two rounds'
/// repetitions lie this far apart. Noise spreads them until they overlap.
constexpr double TimeMargin = 1.15;

/// A value, and the range outside which another differs from it.
struct Figure {
  double Value, Low, High;
  bool isWorseThan(const Figure &Other) const { return Low > Other.High; }
};
using Figures = std::map<std::string, Figure>;

void addScores(const Summary &Run, Figures &Into) {
  auto IsSubject = [&](const Score &S) {
    return !Run.Subjects.empty() && S.Side == Run.Subjects.front().Name;
  };
  for (const Score &S : make_filter_range(Run.Copies, IsSubject))
    Into[S.Workload + ": bytes copied when run"] = {S.Value, S.Low, S.High};
  for (const Score &S : make_filter_range(Run.Timings, IsSubject))
    Into[S.Workload + ": run time, in percent of clang's"] = {
        100 * S.Value, 100 * S.Low, 100 * S.High * TimeMargin};
}

/// The last value of each figure before the round with this index.
Expected<Figures> figuresBefore(const Store &Folder, ArrayRef<Round> Rounds,
                                size_t Index) {
  Expected<Measurements> Counted = Folder.measurements(
      Index < Rounds.size() ? Rounds[Index].started() : HUGE_VAL);
  if (!Counted)
    return Counted.takeError();
  Figures All;
  for (const auto &[Name, Count] : *Counted)
    All[Name] = {double(Count), double(Count), double(Count)};
  for (const Round &R : Rounds.take_front(Index))
    for (const Summary &Run : R.Runs)
      addScores(Run, All);
  return All;
}

/// The figures that a round measured, or an earlier one did, on each side of
/// it.
struct Step {
  Figures Before, After;
};

Expected<Step> stepOf(const Store &Folder, ArrayRef<Round> Rounds,
                      size_t Index) {
  Step S;
  if (Error Problem = figuresBefore(Folder, Rounds, Index).moveInto(S.Before))
    return Problem;
  if (Error Problem =
          figuresBefore(Folder, Rounds, Index + 1).moveInto(S.After))
    return Problem;
  return S;
}

} // namespace

Expected<std::vector<Regression>> findRegressions(const Store &Folder,
                                                  const History &H) {
  Expected<Step> Last = stepOf(Folder, H.Rounds, H.Rounds.size() - 1);
  if (!Last)
    return Last.takeError();
  Figures &Worse = Last->Before;
  std::erase_if(Worse, [&](const auto &Old) {
    return !Last->After.at(Old.first).isWorseThan(Old.second);
  });

  std::set<size_t> Onsets;
  for (const TrackedFinding &F : H.Findings)
    if (F.Now == Status::Fixed && !Worse.empty())
      Onsets.insert(F.Since);
  for (size_t Index : Onsets) {
    Expected<Step> Onset = stepOf(Folder, H.Rounds, Index);
    if (!Onset)
      return Onset.takeError();
    std::erase_if(Worse, [&](const auto &Old) {
      const std::string &Name = Old.first;
      auto Sound = Onset->Before.find(Name);
      if (Sound == Onset->Before.end())
        return !Name.ends_with(": unsupported");
      return Sound->second.Value > Onset->After.at(Name).Value &&
             !Last->After.at(Name).isWorseThan(Sound->second);
    });
  }

  std::vector<Regression> Found;
  // Features come before the many cases that they explain.
  for (bool Features : {true, false})
    for (const auto &[Name, Old] : Worse)
      if (Name.starts_with("feature ") == Features)
        Found.push_back({Name, uint64_t(std::round(Old.Value)),
                         uint64_t(std::round(Last->After.at(Name).Value))});
  return Found;
}

} // namespace abismith
