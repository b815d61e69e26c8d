#include "harness/report/Charts.h"

#include "harness/report/View.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace abismith {
namespace {

/// More than a year of nights, and still a pixel for each.
constexpr size_t MaxRounds = 400;
/// As many as have colours that can be told apart.
constexpr size_t MaxSeries = 8;

void plot(Chart &C, StringRef Name, double X, double Y) {
  auto Found = find_if(C.Lists, [&](auto &S) { return S.Name == Name; });
  if (Found == C.Lists.end() && C.Lists.size() == MaxSeries)
    return;
  if (Found == C.Lists.end())
    Found = C.Lists.insert(Found, {Name.str()});
  Found->Points.push_back({X, Y});
}

void plotBar(Chart &C, StringRef Name, const std::string &Label, double Y) {
  if (!is_contained(C.Labels, Label))
    C.Labels.push_back(Label);
  plot(C, Name, find(C.Labels, Label) - C.Labels.begin(), Y);
}

void drawCoverage(Chart &C, const Round &R, const Summary &) {
  for (const Summary &Run : R.Runs) {
    std::string Name = formatv("{0}, seed {1}", Run.Generator, Run.Seed);
    if (Run.Shards > 1)
      Name += formatv(", shard {0}", Run.Shard);
    for (const CoveragePoint &Point : Run.Timeline)
      plot(C, Name, Point.Seconds, Point.Coverage);
  }
}

void drawConstructions(Chart &C, const Round &, const Summary &Total) {
  if (Total.Subjects.empty() ||
      Total.ByReference.Copies + Total.ByReference.Moves == 0)
    return;
  auto Names = map_range(Total.Subjects, [](auto &S) { return S.Name; });
  for (const auto &[Side, Made] :
       {std::pair(join(Names, " + "), Total.BySubject),
        {Total.Reference.Name, Total.ByReference}}) {
    plotBar(C, Side, "copies", Made.Copies);
    plotBar(C, Side, "moves", Made.Moves);
  }
}

template <std::vector<Score> Summary::*Scores>
void drawScores(Chart &C, const Round &, const Summary &Total) {
  for (const Score &S : Total.*Scores)
    plotBar(C, S.Side, S.Workload, S.Value);
}

void addFindings(Chart &C, double X, const Round &R, const Summary &) {
  plot(C, "still failing", X, R.countOpen() - R.count(Status::New));
  for (Status Each : {Status::New, Status::Fixed, Status::Known})
    plot(C, spell(Each), X, R.count(Each));
}

void addSpeed(Chart &C, double X, const Round &R, const Summary &) {
  double Signatures = 0, Seconds = 0;
  for (const Summary &Run : R.Runs)
    if (Run.Command == "fuzz") {
      Signatures += Run.Signatures;
      Seconds += Run.CpuSeconds;
    }
  if (Signatures > 0 && Seconds > 0)
    plot(C, "signatures", X, std::round(Signatures / Seconds));
}

void addCoverage(Chart &C, double X, const Round &R, const Summary &) {
  std::map<StringRef, uint64_t> Reached;
  for (const Summary &Run : R.Runs)
    for (const CoveragePoint &Point : Run.Timeline)
      Reached[Run.Generator] = std::max(Reached[Run.Generator], Point.Coverage);
  for (auto [Generator, Coverage] : Reached)
    plot(C, Generator, X, Coverage);
}

void addCopies(Chart &C, double X, const Round &, const Summary &Total) {
  std::map<StringRef, double> Bytes;
  for (const Score &S : Total.Copies)
    Bytes[S.Side] += S.Value;
  for (auto [Side, Sum] : Bytes)
    plot(C, Side, X, Sum);
}

void addTimings(Chart &C, double X, const Round &, const Summary &Total) {
  std::map<StringRef, std::vector<double>> Logarithms;
  for (const Score &S : Total.Timings)
    Logarithms[S.Side].push_back(std::log(S.Value));
  for (const auto &[Side, Values] : Logarithms)
    plot(C, Side, X, std::exp(sum_of(Values) / Values.size()));
}

/// Each shows the last round that has its figures.
const std::pair<Chart, void (*)(Chart &, const Round &, const Summary &)>
    Latest[] = {
        {{Chart::Lines, "Coverage over time",
          "Pairs of features that have met"},
         drawCoverage},
        {{Chart::Bars, "Constructions", "Calls of copy and move constructors"},
         drawConstructions},
        {{Chart::Bars, "Copies",
          "Bytes that each side's optimised code copies"},
         drawScores<&Summary::Copies>},
        {{Chart::Bars, "Run time", "Median ratio to clang's"},
         drawScores<&Summary::Timings>},
};

const std::pair<Chart,
                void (*)(Chart &, double, const Round &, const Summary &)>
    Trends[] = {
        {{Chart::TrendStack, "Findings by run", "By status"}, addFindings},
        {{Chart::TrendLines, "Coverage by run", "At the end"}, addCoverage},
        {{Chart::TrendLines, "Speed by run", "Signatures for each CPU-second"},
         addSpeed},
        {{Chart::TrendLines, "Copies by run", "Bytes, in all workloads"},
         addCopies},
        {{Chart::TrendLines, "Run time by run",
          "Geometric mean of the ratios to clang's"},
         addTimings},
};

} // namespace

std::vector<Chart> makeCharts(const History &H) {
  ArrayRef<Round> Rounds = ArrayRef(H.Rounds).take_back(MaxRounds);
  auto Totals = map_to_vector<0>(Rounds, [](auto &R) { return R.total(); });
  std::vector<Chart> Charts;
  for (auto [C, Draw] : Latest) {
    size_t At = Rounds.size();
    while (C.Lists.empty() && At-- > 0)
      Draw(C, Rounds[At], Totals[At]);
    if (At < Rounds.size() - 1)
      C.Note += ", as of " + dateOf(Rounds[At].started());
    Charts.push_back(C);
  }
  for (auto [C, Add] : Trends) {
    for (const Round &R : Rounds)
      C.Labels.push_back(dateOf(R.started()));
    // From the latest, whose sides matter most if there are too many.
    for (size_t At = Rounds.size(); At-- > 0 && Rounds.size() > 1;)
      Add(C, At, Rounds[At], Totals[At]);
    Charts.push_back(C);
  }
  erase_if(Charts, [](const Chart &C) { return C.Lists.empty(); });
  return Charts;
}

} // namespace abismith
