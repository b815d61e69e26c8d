#include "fuzz/findings/Rules.h"

#include <gmock/gmock.h>

using namespace abismith;
using namespace llvm;

static Finding vectorFinding() {
  Finding F{.Why = {Symptom::Behaviour, Blame::Disagreement, {"vector"}},
            .Reference = {"clang-22", "clang version 22.1.8"},
            .Subject = {"cc:\"my\" gcc", "gcc 12.2.0"},
            .Target = "x86_64-pc-linux-gnu",
            .Generator = "typed",
            .CaseFeatures = {"c", "vector"},
            .Reduced = true};
  F.nameAfterCause();
  return F;
}

static bool isNamedBy(StringRef Conditions, Finding F = vectorFinding()) {
  applyRules(
      cantFail(parseRules(("[[rule]]\nname = 'r'\n" + Conditions).str(), "")),
      F);
  return F.Known;
}

static std::string complaint(StringRef Text) {
  return toString(parseRules(Text, "k.toml").takeError());
}

TEST(Rules, TheSuggestedRuleNamesItsFindingAndKeepsItsId) {
  Finding F = vectorFinding();
  applyRules(cantFail(parseRules(suggestRule(F), "")), F);
  EXPECT_TRUE(F.Known);
  EXPECT_EQ(F.Id, vectorFinding().Id);
}

TEST(Rules, EveryConditionMustHold) {
  EXPECT_TRUE(isNamedBy("features = ['vector']\r\nsubject = 'gcc 12'\r\n"));
  EXPECT_FALSE(isNamedBy("features = ['vector', 'c++']"));
  for (const char *Other : {"blame = 'subject'", "subject = 'gcc 11'",
                            "reference = 'clang version 19'",
                            "target = 'aarch64'", "kind = ['hang', 'crash']"})
    EXPECT_FALSE(isNamedBy("features = ['vector']\n" + std::string(Other)))
        << Other;
}

TEST(Rules, FeaturesNameNeitherACompilerCrashNorAnUnreducedCase) {
  Finding Crash = vectorFinding(), Raw = vectorFinding();
  Crash.Kind = FailureKind::CompilerCrash;
  Raw.Reduced = false;
  EXPECT_FALSE(isNamedBy("features = ['vector']", Crash));
  EXPECT_FALSE(isNamedBy("features = ['vector']", Raw));
}

TEST(Rules, MistakesAreNamedWithTheirLine) {
  EXPECT_EQ(complaint("[[rule]]\nname = 'r'\nfeatures = ['vektor']"),
            "k.toml:3: unknown feature 'vektor'");
  EXPECT_EQ(complaint("[[rule]]\nname = 'r'\nid = 'x'\nblam = 'subject'"),
            "k.toml:4: unknown key 'blam'");
  EXPECT_EQ(complaint("[[rule]]\nname = 'everything'"),
            "k.toml:1: a rule needs either an id or some features");
  EXPECT_THAT(complaint("\n[[rule"), testing::StartsWith("k.toml:2: "));
}
