#include "harness/store/Merge.h"

#include "harness/Subjects.h"

#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace abismith {
namespace {

/// The least is the reproducer that a person would rather read.
auto rankOf(const Finding &F) {
  return std::tuple(!F.Reduced, !F.Confirmed, F.Explanation.empty(),
                    F.Source.size(), StringRef(F.Source),
                    StringRef(F.Subject.Name));
}

/// The findings with one Id.
struct Candidate {
  Finding Best;
  bool IsInOutput = false;
  /// Whether the output lacks something that Best has.
  bool Changed = false;

  void add(Finding Other) {
    if (Best.Id.empty() || rankOf(Other) < rankOf(Best)) {
      std::swap(Best, Other);
      Changed = true;
    }
    for (const std::string &Name : Other.SharedBy)
      if (!is_contained(Best.SharedBy, Name)) {
        Best.SharedBy.push_back(Name);
        Changed = true;
      }
  }
};

class Merger {
public:
  Merger(Store &Out, ArrayRef<const Store *> Sources)
      : Out(Out), Sources(Sources) {}

  Expected<MergeCounts> run() {
    // A source that cannot be read must stop the merge before it writes.
    if (Error Problem = gather(Out))
      return Problem;
    for (const Store *Source : Sources)
      if (Error Problem = gather(*Source))
        return Problem;
    if (Error Problem = writeFindings())
      return Problem;
    for (const Store *Source : Sources)
      if (Error Problem = Out.addRunsOf(*Source))
        return Problem;
    for (const auto &[Kind, Cases] : Corpora)
      if (Error Problem = writeCorpus(Kind.first, Kind.second, Cases))
        return Problem;
    Counted.Runs = Uids.size();
    return Counted;
  }

private:
  struct StoredCase {
    CorpusEntry Entry;
    bool IsInOutput;
  };
  /// By size, then by name.
  using Corpus = std::map<std::pair<size_t, std::string>, StoredCase>;

  Error gather(const Store &Source) {
    bool IsOutput = &Source == &Out;
    auto Runs = Source.runs();
    if (!Runs)
      return Runs.takeError();
    for (const Summary &Run : *Runs) {
      Uids.insert(Run.Uid);
      if (Run.Command != "fuzz" || Run.Cases)
        Repeatable.insert_range(make_first_range(Run.Sightings));
    }

    auto Findings = Source.findings();
    if (!Findings)
      return Findings.takeError();
    for (Finding &F : *Findings) {
      if (F.Repro.empty())
        continue;
      Candidate &C = Candidates[{F.Flaky, F.Id}];
      if (IsOutput)
        C = {std::move(F), /*IsInOutput=*/true};
      else
        C.add(std::move(F));
    }

    auto Entries = Source.corpus();
    if (!Entries)
      return Entries.takeError();
    for (const CorpusEntry &Entry : *Entries)
      Corpora[{Entry.Generator, Entry.Target}].try_emplace(
          {encodeLine(Entry.Case).size(), fileNameOf(Entry)},
          StoredCase{Entry, IsOutput});
    return Error::success();
  }

  /// A run with feedback steers away from what it has found, but not from what
  /// another shard has. Its findings are grouped as one run would group them.
  bool repeatsAnother(const Finding &F) const {
    if (F.Known || Repeatable.contains(F.Id))
      return false;
    return any_of(make_second_range(Candidates), [&](const Candidate &Other) {
      return Other.Best.Reduced && !Other.Best.Flaky &&
             Other.Best.Why.Features.size() < F.Why.Features.size() &&
             Other.Best.accountsFor(F);
    });
  }

  Error writeFindings() {
    for (Candidate &C : make_second_range(Candidates)) {
      if (!C.IsInOutput && repeatsAnother(C.Best))
        continue;
      Counted.Findings += !C.Best.Flaky;
      if (C.Changed)
        if (Error Problem = Out.addFinding(C.Best))
          return Problem;
    }
    return Error::success();
  }

  static Expected<std::unique_ptr<Explorer>> makeLearner(StringRef Generator,
                                                         StringRef Target) {
    auto Setups = SetupOptions{.Target = Target.str()}.makeSetups({});
    if (!Setups)
      return Setups.takeError();
    return makeExplorer(Generator,
                        {.Sides = Setups->front(), .ReplayOnly = true});
  }

  Error writeCorpus(StringRef Generator, StringRef Target,
                    const Corpus &Cases) {
    std::unique_ptr<Explorer> Learner;
    if (Error Problem = makeLearner(Generator, Target).moveInto(Learner))
      Counted.Warnings.push_back(
          formatv("the corpus for {0} is not minimised: {1}", Target,
                  toString(std::move(Problem))));
    Counted.CasesSeen += Cases.size();
    // What makes a case needless is smaller, and so was written before it goes.
    for (const auto &[Entry, IsInOutput] : make_second_range(Cases)) {
      bool Keep = !Learner;
      if (Learner)
        if (Error Problem = Learner->learn(Entry.Case).moveInto(Keep))
          Counted.Warnings.push_back(formatv("dropped {0}: {1}",
                                             fileNameOf(Entry),
                                             toString(std::move(Problem))));
      Counted.CasesKept += Keep;
      if (!Keep)
        Out.removeFromCorpus(Entry);
      else if (!IsInOutput)
        if (Error Problem = Out.addToCorpus(Entry))
          return Problem;
    }
    return Error::success();
  }

  Store &Out;
  ArrayRef<const Store *> Sources;
  StringSet<> Uids;
  /// The findings of `check` and of `--cases`.
  StringSet<> Repeatable;
  /// By flakiness and Id.
  std::map<std::pair<bool, std::string>, Candidate> Candidates;
  /// By generator and target.
  std::map<std::pair<std::string, std::string>, Corpus> Corpora;
  MergeCounts Counted;
};

} // namespace

Expected<MergeCounts> merge(Store &Out, ArrayRef<const Store *> Sources) {
  return Merger(Out, Sources).run();
}

} // namespace abismith
