#include "harness/history/History.h"

#include "harness/output/Console.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {

unsigned Round::countOpen() const {
  return count(Status::New) + count(Status::StillFailing) +
         count(Status::NotReplayed);
}

static void addSubject(std::vector<SubjectSummary> &All,
                       const SubjectSummary &More) {
  auto Same = find_if(All, [&](auto &S) { return S.Name == More.Name; });
  if (Same == All.end())
    return All.push_back(More);
  for (const auto &[Name, Count] : More.Features)
    Same->Features[Name] += Count;
  for (const std::string &Name : More.Lacking)
    if (!is_contained(Same->Lacking, Name))
      Same->Lacking.push_back(Name);
}

Summary Round::total() const {
  Summary Sum = Runs.front();
  for (const Summary &Run : drop_begin(Runs)) {
    static_cast<Counts &>(Sum) += Run;
    Sum.Signatures += Run.Signatures;
    Sum.CpuSeconds += Run.CpuSeconds;
    Sum.Seconds =
        std::max(Sum.Seconds, Run.Started + Run.Seconds - Sum.Started);
    Sum.Finished &= Run.Finished;
    if (Sum.Error.empty())
      Sum.Error = Run.Error;
    append_range(Sum.Regressions, Run.Regressions);
    append_range(Sum.Copies, Run.Copies);
    append_range(Sum.Timings, Run.Timings);
    for (const SubjectSummary &S : Run.Subjects)
      addSubject(Sum.Subjects, S);
    for (const auto &[Id, Seen] : Run.Sightings)
      Sum.sight(Id, Seen);
  }
  return Sum;
}

static size_t countRegressions(ArrayRef<Summary> Runs) {
  size_t Count = 0;
  for (const Summary &Run : Runs)
    Count += Run.Regressions.size();
  return Count;
}

size_t Round::countIncomplete() const {
  return count_if(Runs, [](const Summary &Run) { return !Run.isComplete(); });
}

Conclusion Round::conclusion() const {
  if (countOpen() || countRegressions(Runs))
    return Conclusion::Fail;
  return countIncomplete() ? Conclusion::Incomplete : Conclusion::Pass;
}

std::string Round::describe() const {
  unsigned New = count(Status::New);
  std::vector<std::string> Parts = {New ? counted(New, "new finding")
                                        : "no new findings"};
  for (auto [Each, Count] : Tally)
    if (Each != Status::New)
      Parts.push_back(formatv("{0:N} {1}", Count, spell(Each)));
  if (size_t Count = countRegressions(Runs))
    Parts.push_back(counted(Count, "regression"));
  if (size_t Count = countIncomplete())
    Parts.push_back(counted(Count, "run") + " not completed");
  return join(Parts, ", ");
}

static bool isAnotherShardOf(const Round &R, const Summary &Run) {
  return all_of(R.Runs, [&](const Summary &Other) {
    return Other.Group.empty() && Other.Shards == Run.Shards &&
           Other.Shard != Run.Shard;
  });
}

static std::vector<Round> formRounds(std::vector<Summary> Runs) {
  std::vector<Round> Rounds;
  StringMap<size_t> Groups;
  for (Summary &Run : Runs) {
    size_t At = Rounds.size();
    if (!Run.Group.empty())
      At = Groups.try_emplace(Run.Group, At).first->second;
    else if (At && isAnotherShardOf(Rounds.back(), Run))
      --At;
    Rounds.resize(std::max(Rounds.size(), At + 1));
    Rounds[At].Runs.push_back(std::move(Run));
  }
  sort(Rounds, [](const Round &A, const Round &B) {
    return A.Runs.back().Started < B.Runs.back().Started;
  });
  return Rounds;
}

namespace {

/// Follows one finding from round to round.
struct Tracker {
  const Finding *Subject = nullptr;
  /// Empty while there is nothing to say of it.
  std::optional<Status> Now;
  size_t Since = 0;

  void advance(size_t RoundIndex, std::optional<Sighting> Seen) {
    bool WasFailing = Now && (isOpen(*Now) || Now == Status::Known);
    if (!WasFailing)
      Since = RoundIndex;
    if (Seen == Sighting::Fails)
      Now = WasFailing ? Status::StillFailing : Status::New;
    else if (Seen == Sighting::Known)
      Now = Status::Known;
    else if (!WasFailing && Seen == Sighting::Flaky)
      Now = Status::Flaky;
    else if (WasFailing && Seen == Sighting::Passes)
      Now = Status::Fixed;
    else if (!WasFailing || Seen == Sighting::Changed || Subject->Repro.empty())
      Now.reset();
    else if (Now != Status::Known)
      Now = Status::NotReplayed;
  }
};

} // namespace

Expected<History> History::load(const Store &Folder) {
  Expected<std::vector<Summary>> Runs = Folder.runs();
  if (!Runs)
    return Runs.takeError();
  if (Runs->empty())
    return inputError("{0} holds no runs", Folder.folder());
  Expected<std::vector<Finding>> Stored = Folder.findings();
  if (!Stored)
    return Stored.takeError();

  std::map<StringRef, Tracker> Trackers;
  for (const Finding &F : *Stored)
    Trackers.try_emplace(F.Id, Tracker{&F});
  History H{formRounds(std::move(*Runs))};
  for (auto [Index, R] : enumerate(H.Rounds)) {
    StringMap<std::optional<Sighting>> Seen;
    for (const Summary &Run : R.Runs)
      for (const auto &[Id, How] : Run.Sightings)
        Seen[Id] = std::max<std::optional<Sighting>>(Seen[Id], How);
    for (auto &[Id, T] : Trackers) {
      T.advance(Index, Seen.lookup(Id));
      if (T.Now)
        ++R.Tally[*T.Now];
    }
  }
  for (const Tracker &T : make_second_range(Trackers))
    if (T.Now)
      H.Findings.push_back({*T.Subject, *T.Now, T.Since});
  sort(H.Findings, [](const TrackedFinding &A, const TrackedFinding &B) {
    return std::tie(A.Now, A.Id) < std::tie(B.Now, B.Id);
  });
  return H;
}

} // namespace abismith
