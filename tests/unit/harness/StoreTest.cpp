#include "harness/store/Merge.h"
#include "tests/unit/harness/Folders.h"

#include <csignal>
#include <sys/resource.h>

using namespace llvm;
using namespace abismith;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

std::vector<std::string> idsIn(const TestFolder &F) {
  std::vector<std::string> Ids;
  for (const Finding &Each : cantFail(F.Data->findings()))
    Ids.push_back(Each.Id);
  return Ids;
}

TEST(Store, AWriteThatFailsLeavesNoHalfOfAFinding) {
  TestFolder F;
  F.addFailing({sampleFinding("a")});
  Exit Writer = cantFail(isolate([&](raw_ostream &Reply) {
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit Limit{200, 200};
    setrlimit(RLIMIT_FSIZE, &Limit);
    Finding Next = sampleFinding("b");
    auto Own = cantFail(Store::open(F.Scratch.path(), Store::MustExist));
    Reply << toString(Own->addFinding(Next));
    return 0;
  }));
  EXPECT_THAT(Writer.Reply, HasSubstr("report.md: File too large"));
  EXPECT_THAT(cantFail(listFolder(F.Scratch / "findings")),
              ElementsAre(F.Scratch / "findings/a"));
  F.addFailing({sampleFinding("b")});
  EXPECT_THAT(idsIn(F), ElementsAre("a", "b"));
}

TEST(Store, AnIdCannotLeadOutOfTheFolder) {
  TestFolder F;
  Finding Bad = sampleFinding("a");
  cantFail(F.Data->addFinding(Bad));
  cantFail(writeFile(F.Scratch / "findings/a/finding.json",
                     R"({"format": 1, "id": "../b", "extension": ".c"})"));
  EXPECT_THAT(toString(F.Data->findings().takeError()),
              HasSubstr("bad \"id\""));
}

TEST(Merge, KeepsTheSmallestReproducerAndAllSubjects) {
  TestFolder Out, A, B;
  Finding Small = sampleFinding("a");
  Small.Source = "int x;\n";
  Small.SharedBy = {Small.Subject.Name = "cc:gcc"};
  A.addFailing({sampleFinding("a")}, {{"f", 1}});
  B.addFailing({Small}, {{"g", 2}});
  cantFail(merge(*Out.Data, {A.Data.get(), B.Data.get()}));

  std::vector<Finding> Merged = cantFail(Out.Data->findings());
  ASSERT_EQ(Merged.size(), 1U);
  EXPECT_EQ(Merged[0].Source, Small.Source);
  EXPECT_THAT(Merged[0].SharedBy, ElementsAre("cc:gcc", "lowering"));
  EXPECT_EQ(cantFail(Out.Data->measurements()),
            (Measurements{{"f", 1}, {"g", 2}}));
}

TEST(Merge, GroupsCausesAsOneRunWould) {
  for (uint64_t Cases : {0, 100}) {
    TestFolder Out, A, B;
    Summary Run = A.nextRun();
    Run.Cases = Cases;
    Run.Findings = {sampleFinding("narrow", {"float", "union"})};
    A.add(Run);
    B.addFailing({sampleFinding("wide", {"union"})});
    cantFail(merge(*Out.Data, {A.Data.get(), B.Data.get()}));
    EXPECT_EQ(is_contained(idsIn(Out), "narrow"), Cases != 0);
    EXPECT_TRUE(is_contained(idsIn(Out), "wide"));
  }
}

TEST(Merge, KeepsTheLaterStateOfARun) {
  TestFolder Out, Early, Late;
  Summary Run = Out.nextRun();
  Late.add((Run.Seconds = 9, Run));
  Early.add((Run.Seconds = 3, Run.Finished = false, Run));
  for (const TestFolder *Source : {&Early, &Late, &Early})
    cantFail(merge(*Out.Data, Source->Data.get()));
  EXPECT_EQ(Out.outcome(), "pass: no new findings");
}

} // namespace
