#include "harness/history/Regressions.h"
#include "harness/history/Scores.h"
#include "tests/unit/harness/Folders.h"

#include <random>

using namespace llvm;
using namespace abismith;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

TEST(History, OnlyAPassingReplayFixesAFinding) {
  TestFolder F;
  F.addFailing({sampleFinding("a")});
  EXPECT_EQ(F.outcome(), "fail: 1 new finding");
  F.addFailing({sampleFinding("a"), sampleFinding("b")});
  EXPECT_EQ(F.outcome(), "fail: 1 new finding, 1 still failing");
  F.addReplay("a", Sighting::Passes);
  EXPECT_EQ(F.outcome(), "fail: no new findings, 1 not replayed, 1 fixed");
  F.addReplay("b", Sighting::Passes);
  EXPECT_EQ(F.outcome(), "pass: no new findings, 1 fixed");
  F.addReplay("b", Sighting::Passes);
  EXPECT_EQ(F.outcome(), "pass: no new findings");
  F.addFailing({sampleFinding("a")});
  EXPECT_EQ(F.outcome(), "fail: 1 new finding");
}

TEST(History, AFindingThatFailsInAnotherWayIsNotFixed) {
  TestFolder F;
  F.addFailing({sampleFinding("a")});
  Summary Run = F.nextRun();
  Run.sight("a", Sighting::Changed);
  Run.Findings = {sampleFinding("b")};
  F.add(Run);
  EXPECT_EQ(F.outcome(), "fail: 1 new finding");
}

TEST(History, AKnownFindingStaysKnownWhenItsReproducerIsReplayed) {
  Finding Origin = sampleFinding("a"), Replay = sampleFinding("");
  Origin.Failures = {
      {.Kind = Origin.Kind = FailureKind::Identity, .Where = "x"}};
  Replay.Failures = {{.Kind = Replay.Kind = FailureKind::Exit}};
  Replay.inherit(Origin);
  applyRules(Rule{.Features = {"union"}, .Kinds = {FailureKind::Identity}},
             Replay);
  EXPECT_TRUE(Replay.Known);
  EXPECT_EQ(Replay.Failures[0].Where, "x");
}

TEST(History, DeletingAFindingsFolderDismissesIt) {
  TestFolder F;
  F.addFailing({sampleFinding("a")});
  ASSERT_FALSE(sys::fs::remove_directories(F.Scratch / "findings/a"));
  EXPECT_EQ(F.outcome(), "fail: 1 new finding");
  F.addFailing({});
  EXPECT_EQ(F.outcome(), "pass: no new findings");
}

TEST(History, AKilledRunCannotPass) {
  TestFolder F;
  Summary Killed = F.nextRun("night");
  Killed.Finished = false;
  F.add(Killed);
  F.add(F.nextRun("night"));
  EXPECT_EQ(F.outcome(), "incomplete: no new findings, 1 run not completed");
}

TEST(History, ShardsFormOneRoundUntilOneRepeats) {
  TestFolder F;
  for (unsigned Shard : {1, 0, 2, 0}) {
    Summary Run = F.nextRun();
    Run.Shard = Shard;
    Run.Shards = 3;
    F.add(Run);
  }
  History H = F.history();
  ASSERT_EQ(H.Rounds.size(), 2U);
  EXPECT_EQ(H.Rounds[0].Runs.size(), 3U);
}

std::vector<std::string> worse(const TestFolder &F) {
  std::vector<std::string> Lines;
  for (const Regression &R : cantFail(findRegressions(*F.Data, F.history())))
    Lines.push_back(formatv("{0} {1} {2}", R.What, R.Before, R.After));
  return Lines;
}

TEST(Regressions, CompareWithTheLastValue) {
  TestFolder F;
  F.addFailing({}, {{"f", 8}, {"g", 8}});
  F.addFailing({}, {{"g", 0}});
  F.addFailing({}, {{"f", 16}, {"g", 8}, {"h", 8}});
  EXPECT_THAT(worse(F), ElementsAre("f 8 16", "g 0 8"));
  F.addFailing({}, {{"f", 16}});
  EXPECT_THAT(worse(F), IsEmpty());
}

TEST(Regressions, AFixMayTakeBackOnlyWhatItsBugSaved) {
  TestFolder F;
  F.addFailing({}, {{"saved", 8}, {"beyond", 8}, {"later", 8}});
  F.addFailing({sampleFinding("a")}, {{"saved", 0}, {"beyond", 0}});
  F.addFailing({sampleFinding("a")}, {{"later", 0}});
  F.addReplay("a", Sighting::Passes,
              {{"saved", 8}, {"beyond", 16}, {"later", 8}});
  EXPECT_THAT(worse(F), ElementsAre("beyond 0 16", "later 0 8"));
}

TEST(Regressions, CopiesMeasuredOnlyWithABugAreNoBaseline) {
  TestFolder F;
  F.addFailing({sampleFinding("a")}, {{"f", 0}, {"g: unsupported", 0}});
  F.addReplay("a", Sighting::Passes, {{"f", 8}, {"g: unsupported", 1}});
  EXPECT_THAT(worse(F), ElementsAre("g: unsupported 0 1"));
}

/// What abismith-bench writes for a side that takes \p Ratio times as long as
/// clang, where each repetition is off by a factor of about e^Noise.
Expected<std::vector<Score>> timings(const TestFolder &F, double Ratio,
                                     double Noise, int Repetitions = 15) {
  static std::mt19937 Engine(1); // NOLINT(bugprone-random-generator-seed)
  std::lognormal_distribution<double> Factor(0, Noise);
  json::Array Rows;
  while (Repetitions--)
    Rows.push_back(json::Object{
        {"run_name", "GeneratedCode/wrap/cc:bin/clang/512/manual_time"},
        {"run_type", "iteration"},
        {"ratio", Factor(Engine) / Ratio}});
  json::Value Output = json::Object{{"benchmarks", std::move(Rows)}};
  cantFail(writeFile(F.Scratch / "times", formatv("{0}", Output).str()));
  return readTimings(F.Scratch / "times");
}

void addTimedRun(TestFolder &F, double Ratio, double Noise) {
  Summary Run = F.nextRun();
  Run.Subjects[0].Name = "cc:bin/clang";
  Run.Timings = cantFail(timings(F, Ratio, Noise));
  F.add(Run);
}

TEST(Regressions, NoiseRaisesNoAlarmAndASlowdownDoes) {
  TestFolder F;
  for (int Night = 0; Night < 20; ++Night) {
    addTimedRun(F, 1, Night % 4 ? 0.4 : 0.02);
    EXPECT_THAT(worse(F), IsEmpty());
  }
  addTimedRun(F, 1, 0.05);
  addTimedRun(F, 1.4, 0.05);
  EXPECT_THAT(worse(F), ElementsAre(HasSubstr("wrap/512: run time")));
}

TEST(Regressions, TimingsNeedRepetitions) {
  TestFolder F;
  EXPECT_THAT(toString(timings(F, 1, 0.1, 2).takeError()),
              HasSubstr("has 2 of the 5 repetitions"));
}

} // namespace
