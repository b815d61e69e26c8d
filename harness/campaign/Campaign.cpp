#include "harness/campaign/Campaign.h"

#include "harness/campaign/Jobs.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {
namespace {

using Seconds = std::chrono::duration<double>;

/// How long past `--time` a reduction may go on: when it decides whether the
/// run fails, and when the run has failed already.
constexpr double DecisiveGrace = 60, FurtherGrace = 3;

class Campaign {
public:
  Campaign(const Plan &P, ArrayRef<std::unique_ptr<Explorer>> Explorers,
           Results &R)
      : P(P), Explorers(Explorers), R(R), Pool(P.JobCount, P.Cases.has_value()),
        Paces(Explorers.size()) {}

  Error run() {
    R.GroupAcrossJobs = !P.Cases;
    if (P.Cases && !nextAssignment(0))
      return inputError("--cases {0} leaves none for this shard; use fewer "
                        "shards or more cases",
                        *P.Cases);
    if (Error Problem = resume())
      return Problem;
    while (!stopRequested() && !hasEnough()) {
      while (Pool.hasRoom()) {
        unsigned Subject = Launched % Explorers.size();
        std::optional<Assignment> Work = nextAssignment(Subject);
        if (!Work)
          break;
        ++Launched;
        if (Error Problem =
                Pool.start(Subject, Work->Count, [&](Messenger Send) {
                  return Explorers[Subject]->explore(*Work, Send);
                }))
          return Problem;
      }
      if (Pool.active().empty() || mayLeaveJobs())
        break;
      if (Error Problem = Pool.poll([&](const Jobs::Job &J, Message M) {
            return receive(J, std::move(M));
          }))
        return Problem;
      if (Error Problem = R.tick(Explorers[0]->coverage()))
        return Problem;
    }

    // A failure must not go unreported because there was no time to reduce it.
    if (R.Run.unknownFindings() == 0)
      for (const Jobs::Job &J : Pool.active())
        if (Error Problem = R.absorb(J.Subject, {.Found = J.Suspect}))
          return Problem;
    return Error::success();
  }

private:
  struct Pace {
    unsigned Batch = 0;
    double SecondsPerCase = 0;
  };

  bool hasEnough() const {
    return P.MaxFindings && R.Run.unknownFindings() >= P.MaxFindings;
  }

  double secondsLeft() const {
    return P.Time.count() ? P.Time.count() - R.Run.Seconds : HUGE_VAL;
  }

  bool mayLeaveJobs() const {
    if (P.Cases)
      return false;
    if (R.Run.unknownFindings() == 0)
      return secondsLeft() < -DecisiveGrace;
    bool Reducing =
        any_of(Pool.active(), [](const Jobs::Job &J) { return !!J.Suspect; });
    return secondsLeft() < (Reducing ? -FurtherGrace : 0);
  }

  Error resume() {
    if (!R.Folder)
      return Error::success();
    auto Corpus = R.Folder->corpus();
    if (!Corpus)
      return Corpus.takeError();
    for (const CorpusEntry &Entry : *Corpus)
      for (const auto &E : Explorers)
        if (Entry.Generator == P.Generator && !stopRequested())
          if (Error Problem = E->learn(Entry.Case).takeError()) {
            // An older generator's case must not make the folder useless.
            R.Screen.print(formatv("skipped {0}: {1}\n", fileNameOf(Entry),
                                   toString(std::move(Problem)))
                               .str());
            break;
          }
    return R.tick(Explorers[0]->coverage());
  }

  std::optional<Assignment> nextAssignment(unsigned Subject) {
    const Explorer &E = *Explorers[Subject];
    uint64_t Batch = Launched / Explorers.size() * P.Shards + P.Shard;
    Assignment Work{.Seed = P.Seed, .FiredRules = R.FiredRules};
    if (P.Cases) {
      // Neither the jobs nor the shards may change how cases are batched, since
      // failures are grouped within a batch.
      uint64_t Size = std::clamp<uint64_t>(bit_floor(*P.Cases / 8), 1,
                                           Explorers[0]->LargestBatch);
      Work.First = Batch * Size;
      Work.Count = std::min(Size, *P.Cases - std::min(*P.Cases, Work.First));
      return Work.Count ? std::optional(Work) : std::nullopt;
    }

    // Small batches first, for the first findings; then as large as will end in
    // time.
    Pace &Now = Paces[Subject];
    Work.Count = std::clamp(Now.Batch, E.SmallestBatch, E.LargestBatch);
    if (Now.SecondsPerCase > 0)
      Work.Count =
          std::clamp<double>(secondsLeft() / Now.SecondsPerCase, 0, Work.Count);
    bool IsFirst = Launched < Explorers.size();
    if (!IsFirst && (secondsLeft() <= 0 || Work.Count < E.SmallestBatch))
      return std::nullopt;
    Work.First = Batch * Explorers[0]->LargestBatch * Assignment::Spread;
    Work.Feedback = true;
    Work.Causes = R.Causes[Subject];
    return Work;
  }

  Error receive(const Jobs::Job &J, Message M) {
    if (hasEnough())
      return Error::success();
    if (P.ScreenOnly ? M.Done.Screened : M.Done.Programs + M.Done.Unsupported) {
      Pace &Now = Paces[J.Subject];
      Seconds Taken = std::chrono::steady_clock::now() - J.Started;
      Now.SecondsPerCase = Taken.count() / J.Cases;
      double Longest = Explorers[J.Subject]->LongestBatchSeconds;
      Now.Batch = std::min(3.0 * J.Cases, J.Cases * Longest / M.CpuSeconds);
    }
    for (const std::string &Text : M.Novel) {
      CorpusEntry Entry{P.Generator, cantFail(json::parse(Text)), R.Run.Target};
      Expected<bool> Keep = Explorers[J.Subject]->learn(Entry.Case);
      if (!Keep)
        return Keep.takeError();
      if (*Keep && R.Folder)
        if (Error Problem = R.Folder->addToCorpus(Entry))
          return Problem;
    }
    return R.absorb(J.Subject, std::move(M));
  }

  const Plan &P;
  ArrayRef<std::unique_ptr<Explorer>> Explorers;
  Results &R;
  Jobs Pool;
  std::vector<Pace> Paces;
  uint64_t Launched = 0;
};

} // namespace

Error runCampaign(const Plan &P, ArrayRef<std::unique_ptr<Explorer>> Explorers,
                  Results &R) {
  return Campaign(P, Explorers, R).run();
}

} // namespace abismith
