#include "harness/report/FeatureTable.h"

using namespace llvm;

namespace abismith {

static constexpr size_t MaxSubjects = 6;

static void addColumn(FeatureTable &Table, const SubjectSummary &Subject,
                      const Summary &Total, const History &H) {
  Table.Subjects.push_back(Subject.Name);
  auto Mark = [&](const std::string &Feature, Support State) -> auto & {
    std::vector<FeatureTable::Cell> &Row = Table.Rows[Feature];
    Row.resize(Table.Subjects.size());
    Row.back().State = std::max(Row.back().State, State);
    return Row.back();
  };
  for (const auto &[Feature, Cases] : Subject.Features)
    Mark(Feature, Support::Agrees).Cases = Cases;
  for (const std::string &Feature : Subject.Lacking)
    Mark(Feature, Support::Unsupported);

  for (const TrackedFinding &F : H.Findings) {
    // A finding names only the subjects of the last run that stored it.
    auto Seen = Total.Sightings.find(F.Id);
    bool Judged = Seen != Total.Sightings.end();
    bool Fails = Judged && Total.Subjects.size() == 1
                     ? Seen->second >= Sighting::Known
                     : is_contained(F.SharedBy, Subject.Name) &&
                           (isOpen(F.Now) || F.Now == Status::Known);
    if (Fails)
      for (const std::string &Feature : F.Why.Features)
        Mark(Feature, F.Now == Status::Known ? Support::Known : Support::Fails);
  }
}

FeatureTable FeatureTable::of(const History &H) {
  FeatureTable Table;
  auto IsWanted = [&](const SubjectSummary &S) {
    return Table.Subjects.size() < MaxSubjects &&
           !is_contained(Table.Subjects, S.Name) &&
           !(S.Features.empty() && S.Lacking.empty());
  };
  for (const Round &R : reverse(H.Rounds)) {
    Summary Total = R.total();
    for (const SubjectSummary &S : Total.Subjects)
      if (IsWanted(S))
        addColumn(Table, S, Total, H);
  }
  for (std::vector<Cell> &Row : make_second_range(Table.Rows))
    Row.resize(Table.Subjects.size());
  return Table;
}

} // namespace abismith
