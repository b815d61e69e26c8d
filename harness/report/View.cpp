#include "harness/report/View.h"

#include "fuzz/findings/Rules.h"
#include "harness/output/Console.h"
#include "harness/output/FindingText.h"
#include "harness/report/FeatureTable.h"

#include "llvm/Support/Chrono.h"

using namespace llvm;

namespace abismith {

std::string dateOf(double SecondsSince1970) {
  return formatv("{0:%Y-%m-%d %H:%M}", sys::toUtcTime(SecondsSince1970));
}

static std::string number(uint64_t Count) { return formatv("{0:N}", Count); }

static std::string durationOf(double Seconds) {
  if (Seconds < 120)
    return formatv("{0:F1} s", Seconds);
  return Seconds < 7200 ? formatv("{0:F0} min", Seconds / 60)
                        : formatv("{0:F1} h", Seconds / 3600);
}

static std::string cut(StringRef Text, size_t Bytes) {
  if (Text.size() <= Bytes)
    return printable(Text.rtrim());
  return printable(Text.take_front(Bytes)) + "\n[and " +
         counted(Text.size() - Bytes, "more byte") + "]";
}

static json::Object labelled(StringRef Label, std::string Text) {
  return json::Object{{"label", Label.str()}, {"text", std::move(Text)}};
}

static json::Value viewFinding(const TrackedFinding &F, const History &H,
                               size_t MaxBytes) {
  json::Array Facts;
  std::string Lines;
  auto Add = [&](StringRef Label, StringRef Whole) {
    std::string Text = cut(Whole, MaxBytes / 8);
    if (Text.empty())
      return;
    Lines += hangingLines(Label, Text);
    Facts.push_back(labelled(Label, Text));
  };
  Add("rule", F.Rule);
  for (const auto &[Label, Text] : findingFacts(F))
    Add(Label, Text);
  if (!F.Repro.empty())
    Add("repeat", repeatCommand(F));
  if (isOpen(F.Now))
    Add("to accept", suggestRule(F));

  std::string Source = cut(F.Source, MaxBytes);
  StringRef Language = StringRef(F.Extension).substr(1);
  return json::Object{
      {"id", F.Id},
      {"status", spell(F.Now)},
      {"headline", headline(F.Kind)},
      {"blame", spell(F.Why.Blamed)},
      {"since", dateOf(H.Rounds[F.Since].started())},
      {"fails", isOpen(F.Now)},
      {"skipped", F.Now > Status::Fixed},
      {"first", &F == &H.Findings.front() && F.Now == Status::New},
      {"facts", std::move(Facts)},
      {"fact_lines", Lines},
      {"fact_block", codeBlock(Lines)},
      {"file", "repro" + F.Extension},
      {"source", Source},
      {"source_block", codeBlock(Source, Language)}};
}

static json::Value viewRun(const Summary &Run) {
  std::string Name = Run.Command;
  if (Run.Command == "fuzz")
    Name += formatv(" {0}, seed {1}", Run.Generator, Run.Seed);
  if (Run.Shards > 1)
    Name += formatv(", shard {0}/{1}", Run.Shard, Run.Shards);
  if (!Run.Flags.empty())
    Name += " -- " + joinCommand(Run.Flags);
  return json::Object{
      {"name", Name},
      {"work", Run.Command == "conclude" ? "compared with the run before"
                                         : workDone(Run)},
      {"time", durationOf(Run.Seconds)},
      {"seconds", formatv("{0:F3}", Run.Seconds).str()},
      {"error", Run.Finished ? cut(Run.Error, 2'000)
                             : "it is still running, or was killed"}};
}

static json::Value viewRound(const Round &R) {
  Summary Total = R.total();
  auto Names = map_range(Total.Subjects, [](auto &S) { return S.Name; });
  return json::Object{{"date", dateOf(R.started())},
                      {"verdict", spell(R.conclusion())},
                      {"summary", R.describe()},
                      {"subject", join(Names, ", ")},
                      {"signatures", number(Total.Signatures)}};
}

static json::Value viewFeatures(const FeatureTable &Table) {
  // The page sets the table in several columns, each with its own heading.
  size_t Parts = Table.Subjects.size() <= 2 ? 4 - Table.Subjects.size() : 1;
  size_t PartRows = divideCeil(Table.Rows.size(), Parts);
  std::vector<json::Array> Columns;
  json::Array Notable, Pieces;
  for (const auto &[Feature, Cells] : Table.Rows) {
    auto ViewCell = [](const FeatureTable::Cell &C) -> json::Value {
      return json::Object{{"state", spell(C.State)},
                          {"text", C.State == Support::Agrees
                                       ? number(C.Cases)
                                       : spell(C.State).str()}};
    };
    json::Value Row =
        json::Object{{"feature", Feature},
                     {"cells", json::Array(map_range(Cells, ViewCell))}};
    if (any_of(Cells, [](auto &C) { return C.State > Support::Agrees; }))
      Notable.push_back(json::Value(Row));
    if (Columns.empty() || Columns.back().size() == PartRows)
      Columns.emplace_back();
    Columns.back().push_back(std::move(Row));
  }
  for (json::Array &Rows : Columns)
    Pieces.push_back(json::Object{{"rows", std::move(Rows)}});
  return json::Object{{"subjects", encode(Table.Subjects)},
                      {"count", counted(Table.Rows.size(), "feature")},
                      {"parts", std::move(Pieces)},
                      {"any_notable", !Notable.empty()},
                      {"notable", std::move(Notable)}};
}

static json::Array viewSides(const Summary &Total) {
  json::Array Sides;
  auto Add = [&](StringRef Role, const SideInfo &S) {
    Sides.push_back(json::Object{
        {"role", Role}, {"name", S.Name}, {"version", cut(S.Version, 200)}});
  };
  for (const SubjectSummary &S : Total.Subjects)
    Add("subject", S);
  Add("reference", Total.Reference);
  return Sides;
}

static json::Array viewTiles(const Round &R, const Summary &Total) {
  json::Array Tiles;
  auto Add = [&](StringRef Label, uint64_t Count, StringRef Tone) {
    json::Object Tile = labelled(Label, number(Count));
    Tile["tone"] = Count ? Tone : "zero";
    Tiles.push_back(std::move(Tile));
  };
  Add("new", R.count(Status::New), "fail");
  Add("still failing", R.count(Status::StillFailing), "fail");
  if (unsigned Count = R.count(Status::NotReplayed))
    Add("not replayed", Count, "fail");
  Add("regressions", Total.Regressions.size(), "fail");
  Add("fixed", R.count(Status::Fixed), "pass");
  Add("known", R.count(Status::Known), "plain");
  Add("signatures", Total.Signatures, "plain");
  return Tiles;
}

/// JUnit's totals: a test for each run, each finding and all regressions.
static json::Object countTests(const History &H, const Summary &Total) {
  const Round &R = H.Rounds.back();
  return json::Object{
      {"tests", utostr(R.Runs.size() + H.Findings.size() + 1)},
      {"failures", utostr(R.countOpen() + !Total.Regressions.empty())},
      {"errors", utostr(R.countIncomplete())},
      {"skipped", utostr(R.count(Status::Known) + R.count(Status::Flaky))},
      {"seconds", formatv("{0:F3}", Total.Seconds).str()}};
}

json::Object makeView(const History &H, ViewLimits Limits) {
  constexpr size_t RecentRounds = 14, MaxRegressions = 100;
  const Round &Last = H.Rounds.back();
  Summary Total = Last.total();
  json::Array Findings;
  for (const TrackedFinding &F :
       ArrayRef(H.Findings).take_front(Limits.Findings))
    Findings.push_back(viewFinding(F, H, Limits.SourceBytes));
  size_t Omitted = H.Findings.size() - Findings.size();
  FeatureTable Table = FeatureTable::of(H);

  return json::Object{
      {"verdict", spell(Last.conclusion())},
      {"VERDICT", spell(Last.conclusion()).upper()},
      {"summary", Last.describe()},
      {"date", dateOf(Last.started())},
      {"time", durationOf(Total.Seconds)},
      {"target", Total.Target},
      {"sides", viewSides(Total)},
      {"tiles", viewTiles(Last, Total)},
      {"any_findings", !Findings.empty()},
      {"findings", std::move(Findings)},
      {"omitted", Omitted ? counted(Omitted, "more finding") : ""},
      {"any_regressions", !Total.Regressions.empty()},
      {"regressions",
       encode(regressionLines(Total.Regressions, MaxRegressions))},
      {"features", Table.Rows.empty() ? nullptr : viewFeatures(Table)},
      {"runs", json::Array(map_range(Last.Runs, viewRun))},
      {"any_earlier", H.Rounds.size() > 1},
      {"rounds",
       json::Array(map_range(
           reverse(ArrayRef(H.Rounds).take_back(RecentRounds)), viewRound))},
      {"junit", countTests(H, Total)}};
}

} // namespace abismith
