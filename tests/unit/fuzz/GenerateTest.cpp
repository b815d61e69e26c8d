// Properties of generation, mutation and shrinking, over seeded samples.
#include "fuzz/generate/Generate.h"
#include "fuzz/case/Normalise.h"
#include "fuzz/emit/Emit.h"
#include "fuzz/mutate/Mutate.h"
#include "fuzz/shrink/Shrink.h"

#include "gtest/gtest.h"

#include <set>

using namespace abismith;
using model::isValid;

namespace {

std::string show(const Case &C) { return llvm::formatv("{0}", toJSON(C)); }

/// Shrinks C for as long as it has the features, as if they made it fail.
Case shrinkKeeping(Case C, const FeatureSet &Needed) {
  for (int Round = 0; Round < 200; ++Round) {
    std::vector<Case> Smaller = shrink(C);
    auto Next = llvm::find_if(Smaller, [&](const Case &Candidate) {
      return featuresOf(Candidate).hasAll(Needed);
    });
    if (Next == Smaller.end())
      return C;
    C = *Next;
  }
  ADD_FAILURE() << "shrinking does not end: " << show(C);
  return C;
}

TEST(Generate, IsPureAndValidAndReachesEveryFeature) {
  FeatureSet Reached;
  for (unsigned I = 0; I < 20000; ++I) {
    Policy P{.Target = I % 2 ? Arch::X86_64 : Arch(I / 2 % 4)};
    Case C = generate(7, I, P);
    ASSERT_TRUE(isValid(C)) << show(C);
    ASSERT_EQ(C, generate(7, I, P));
    Reached |= featuresOf(C);
  }
  for (Feature F : (~Reached).list())
    ADD_FAILURE() << "never generated: " << nameOf(F).str();
}

TEST(Generate, HeedsThePolicy) {
  Policy P{.Allowed =
               ~FeatureSet{Feature::Arguments, Feature::Vector, Feature::C},
           .Required = {Feature::IntoDelegate, Feature::Misaligned}};
  ASSERT_FALSE(bool(checkPolicy(P)));
  for (unsigned I = 0; I < 200; ++I) {
    FeatureSet Has = featuresOf(generate(1, I, P));
    ASSERT_TRUE(P.Allowed.hasAll(Has) && Has.hasAny(P.Required));
  }
}

TEST(Generate, RefusesAPolicyThatAdmitsNothing) {
  Policy P{.Allowed = ~FeatureSet{Feature::CXX},
           .Required = {Feature::ExitThrow}};
  EXPECT_NE(toString(checkPolicy(P)).find("throw"), std::string::npos);
}

TEST(Generate, ThePlainProfileMatchesTheBaselinesWorkload) {
  constexpr unsigned Count = 5000;
  std::set<uint64_t> Signatures;
  unsigned Leaves = 0;
  for (unsigned I = 0; I < Count; ++I) {
    Case C = generate(3, I, {.Kind = Profile::Plain});
    ASSERT_TRUE(C.Tabled && C.Lang == Dialect::C);
    ASSERT_TRUE(!C.Arguments.empty() && C.Arguments.size() <= 10);
    Signatures.insert(signatureHash(C));
    Leaves += leafCount(C);
  }
  EXPECT_GE(Leaves, 15 * Count);
  EXPECT_GE(Signatures.size(), Count - 5);
}

TEST(Generate, HasASmallExampleOfEachOptionalFeature) {
  for (Feature F : FeatureSet::all().list()) {
    if (!isOptional(F))
      continue;
    std::optional<Case> Example = exampleOf(F, {});
    ASSERT_TRUE(Example) << nameOf(F).str();
    EXPECT_TRUE(featuresOf(*Example).has(F));
    EXPECT_LE(leafCount(*Example), 3u) << show(*Example);
  }
  EXPECT_FALSE(exampleOf(Feature::Int128, {.Target = Arch::I686}));
}

TEST(Mutate, KeepsCasesValidAndWithinThePolicy) {
  Random R(5);
  for (const Policy &P :
       {Policy{}, Policy{.Kind = Profile::Plain},
        Policy{.Target = Arch::I686, .Allowed = ~FeatureSet{Feature::Union}}}) {
    Case C = generate(5, 0, {});
    for (unsigned I = 0; I < 3000; ++I) {
      Case Next =
          I % 8 ? mutate(C, R, P) : crossover(C, generate(5, I, {}), R, P);
      ASSERT_TRUE(isValid(Next)) << show(Next);
      ASSERT_TRUE(P.admits(Next) && Next != C) << show(Next);
      C = std::move(Next);
    }
  }
}

TEST(Shrink, OffersValidCasesAndEndsAtNothing) {
  for (unsigned I = 0; I < 100; ++I) {
    Case C = generate(9, I, {});
    for (const Case &Candidate : shrink(C))
      ASSERT_TRUE(isValid(Candidate) && Candidate != C) << show(Candidate);
    EXPECT_EQ(shrinkKeeping(C, {}), Case());
  }
}

TEST(Shrink, GivesOneCauseOneNameAndAShortReproducer) {
  for (Feature F :
       {Feature::UnnamedBitField, Feature::OneLaneVector, Feature::Atomic,
        Feature::AliasArgument, Feature::FlexibleArray}) {
    std::set<std::vector<Feature>> Names;
    for (unsigned I = 0; I < 12; ++I) {
      Case Small = shrinkKeeping(generate(2, I, {.Required = {F}}), {F});
      Names.insert(causeFeatures(Small).list());
      EXPECT_LE(llvm::count(emitReproducer(Small).Text, '\n'), 25)
          << show(Small);
    }
    EXPECT_EQ(Names.size(), 1u) << nameOf(F).str();
  }
}

TEST(Without, RemovesAFeatureAndLittleElse) {
  for (unsigned I = 0; I < 15; ++I) {
    Case C = generate(4, I, {.Required = {Feature::Packed}});
    std::optional<Case> Near = without(C, Feature::Packed);
    ASSERT_TRUE(Near && isValid(*Near));
    EXPECT_FALSE(featuresOf(*Near).has(Feature::Packed));
    EXPECT_EQ(Near->Result.isVoid(), C.Result.isVoid()) << show(C);
  }
}

} // namespace
