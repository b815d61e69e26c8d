#include "fuzz/findings/Reduce.h"

#include <gtest/gtest.h>

using namespace abismith;
using namespace llvm;

static std::vector<std::string> dropOne(const std::string &Text) {
  std::vector<std::string> Shorter;
  Shorter.reserve(Text.size());
  for (size_t At = 0; At < Text.size(); ++At)
    Shorter.push_back(std::string(Text).erase(At, 1));
  return Shorter;
}

TEST(Reduce, ReachesAFixpointPastTheFirstBatch) {
  std::string Needed(40, 'a');
  auto FirstFailing = [](ArrayRef<std::string> Batch) {
    const auto *Found = find_if(Batch, [](StringRef Text) {
      return Text.count('a') == 40 && Text.contains('z');
    });
    return Expected<std::optional<size_t>>(
        Found == Batch.end() ? std::nullopt
                             : std::optional<size_t>(Found - Batch.begin()));
  };
  EXPECT_EQ(
      cantFail(reduceToFixpoint("b" + Needed + "xzzy", dropOne, FirstFailing)),
      Needed + "z");
}

TEST(Reduce, KeepsTheBlameAndTheKindOfEvidence) {
  auto Failing = [](FailureKind Kind, Blame Blamed) {
    return Verdict{Outcome::Fail, Blamed, {{Kind}}};
  };
  Verdict Value = Failing(FailureKind::Value, Blame::Subject);
  EXPECT_TRUE(failsAlike(Value, Failing(FailureKind::Crash, Blame::Subject)));
  EXPECT_FALSE(
      failsAlike(Value, Failing(FailureKind::Value, Blame::Reference)));
  EXPECT_FALSE(
      failsAlike(Value, Failing(FailureKind::Signature, Blame::Subject)));
  EXPECT_FALSE(failsAlike(Value, Verdict()));
}
