#include "oracle/judge/Verdict.h"

#include <gtest/gtest.h>

using namespace abismith;

static constexpr Role R = Role::Reference, S = Role::Subject;

static Failure wrongValue(Role Caller, Role Callee, unsigned Level = 0) {
  return {FailureKind::Value, Caller, Callee, Level};
}

static std::string blame(std::vector<Failure> Failures, bool Exact = false) {
  Verdict V{.Failures = std::move(Failures)};
  V.conclude(Exact);
  return describeBlame(V.Blamed, V.Failures);
}

TEST(Verdict, NoFailureIsAgreement) {
  Verdict V;
  V.conclude(/*SubjectIsExact=*/true);
  EXPECT_EQ(V.Result, Outcome::Agree);
}

TEST(Verdict, ASideThatFailsAloneIsBlamedInItsRole) {
  EXPECT_EQ(blame({wrongValue(R, S), wrongValue(S, S)}),
            "the subject, as callee, at -O0");
  EXPECT_EQ(blame({wrongValue(S, R, 2), wrongValue(S, S, 2)}),
            "the subject, as caller, at -O2");
  EXPECT_EQ(blame({wrongValue(S, R), wrongValue(R, R)}),
            "the reference, as callee, at -O0");
}

TEST(Verdict, CrossedPairingsAloneBlameNeither) {
  EXPECT_EQ(blame({wrongValue(R, S), wrongValue(S, R, 2)}),
            "neither side alone; they disagree at -O0 and -O2");
}

TEST(Verdict, ABugOfTheReferenceDoesNotHideOurWrongSignature) {
  std::vector<Failure> Both = {wrongValue(R, R), {FailureKind::Signature}};
  EXPECT_EQ(blame(Both, /*Exact=*/true), "the subject at -O0");
  EXPECT_EQ(blame(Both, /*Exact=*/false), "the reference at -O0");
}
