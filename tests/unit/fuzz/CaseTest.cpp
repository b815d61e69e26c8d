// The model: what it knows of C++, its features, and its JSON.
#include "fuzz/case/Features.h"
#include "fuzz/case/Normalise.h"
#include "fuzz/case/Traits.h"
#include "fuzz/generate/Generate.h"

#include "gmock/gmock.h"

using namespace abismith;
using namespace abismith::model;
using testing::HasSubstr;

namespace {

const Type Int = scalarType(Scalar::Int);

Type classWith(ClassParts Parts) {
  Type T = structOf({{Int}});
  T.Class = Parts;
  return T;
}

Case returning(Type T, Dialect Lang = Dialect::C) {
  Case C{.Lang = Lang, .Result = std::move(T)};
  normalise(C);
  return C;
}

std::string refusalOf(llvm::StringRef Text) {
  auto C = caseFromJSON(llvm::cantFail(llvm::json::parse(Text)));
  return C ? "" : toString(C.takeError());
}

TEST(Traits, DeclaringAMoveDeletesTheCopy) {
  Traits Can =
      traitsOf(classWith({.MoveConstructor = Form::User}), Dialect::CXX17);
  EXPECT_TRUE(Can.Movable);
  EXPECT_FALSE(Can.Copyable);
  EXPECT_FALSE(Can.Assignable);
}

TEST(Traits, OnlyAnExplicitlyDeletedMoveHidesTheCopy) {
  Type Inner = classWith(
      {.CopyConstructor = Form::User, .MoveConstructor = Form::Deleted});
  EXPECT_FALSE(traitsOf(Inner, Dialect::CXX17).Movable);
  EXPECT_TRUE(traitsOf(structOf({{Inner}}), Dialect::CXX17).Movable);
}

TEST(Traits, ADefaultedConstructorEndsAnAggregateInCXX20) {
  Type T = classWith({.CopyConstructor = Form::Defaulted});
  EXPECT_TRUE(isAggregate(T, Dialect::CXX17));
  EXPECT_FALSE(isAggregate(T, Dialect::CXX20));
}

TEST(Traits, ADefaultedMoveAssignmentWouldCopyAMembersSelfPointer) {
  Type T = structOf(
      {{classWith({.CopyConstructor = Form::User, .SelfPointer = true})}});
  T.Class.CopyAssignment = Form::User;
  EXPECT_TRUE(traitsOf(T, Dialect::CXX17).Assignable);
  T.Class.MoveAssignment = Form::Defaulted;
  EXPECT_FALSE(traitsOf(T, Dialect::CXX17).Assignable);
}

TEST(Normalise, ASelfPointerIsNeverCopiedAsBytes) {
  Case C = returning(classWith({.SelfPointer = true, .TrivialABI = true}),
                     Dialect::CXX17);
  EXPECT_EQ(C.Result.Class.CopyConstructor, Form::User);
  EXPECT_FALSE(C.Result.Class.TrivialABI);
}

TEST(Normalise, AnImmovableResultHasNoName) {
  Case C{.Lang = Dialect::CXX17,
         .Result = classWith({.CopyConstructor = Form::Deleted}),
         .Callee = {.Makes = Body::Named}};
  normalise(C);
  EXPECT_EQ(C.Callee.Makes, Body::Prvalue);
}

TEST(Features, NamesAreUnique) {
  for (Feature F : FeatureSet::all().list())
    EXPECT_EQ(featureNamed(nameOf(F)), F) << nameOf(F).str();
}

TEST(Features, FollowTheLayout) {
  Type T = structOf({{scalarType(Scalar::SChar)}, {scalarType(Scalar::Float)}});
  FeatureSet Loose = featuresOf(returning(T));
  T.Packed = true;
  FeatureSet Packed = featuresOf(returning(T));
  EXPECT_EQ(Loose - Packed, FeatureSet{Feature::Padding});
  EXPECT_EQ(Packed - Loose, (FeatureSet{Feature::Packed, Feature::Misaligned,
                                        Feature::OddSize}));
  EXPECT_TRUE(Loose.hasAll({Feature::Mixed, Feature::OneWord}));
}

TEST(Features, TheHiddenPointerTakesARegister) {
  Case C{.Arguments = std::vector<Argument>(6, {Int})};
  EXPECT_FALSE(featuresOf(C).has(Feature::IntegerRegistersUsedUp));
  C.Result = structOf({{Int, Role::Array, 5}});
  EXPECT_TRUE(featuresOf(C).has(Feature::IntegerRegistersUsedUp));
}

TEST(Features, TwoShapesOfOneCauseShareAName) {
  Case Result = returning(structOf(
      {{scalarType(Scalar::Float)}, {Int, Role::UnnamedBitField, 16}}));
  Type Word = scalarType(Scalar::Long);
  Case Passed{
      .Lang = Dialect::CXX20,
      .Arguments = {{structOf({{Word, Role::UnnamedBitField, 64}, {Word}})}}};
  EXPECT_EQ(causeFeatures(Result), FeatureSet{Feature::UnnamedBitField});
  EXPECT_EQ(causeFeatures(Passed), causeFeatures(Result));
}

TEST(CaseJSON, RoundTrips) {
  for (unsigned I = 0; I < 1000; ++I) {
    Case C = generate(1, I, {.Target = Arch(I % 4)});
    std::string Text = llvm::formatv("{0}", toJSON(C));
    auto Read = caseFromJSON(llvm::cantFail(llvm::json::parse(Text)));
    ASSERT_TRUE(bool(Read)) << toString(Read.takeError());
    ASSERT_EQ(*Read, C) << Text;
  }
}

TEST(CaseJSON, StoresNames) {
  EXPECT_EQ(
      llvm::formatv("{0}", toJSON(returning(scalarType(Scalar::Float)))).str(),
      R"({"result":{"kind":"scalar","scalar":"float"}})");
}

TEST(CaseJSON, RefusesBadInput) {
  EXPECT_THAT(refusalOf("[]"), HasSubstr("expected an object"));
  EXPECT_THAT(refusalOf(R"({"colour":1})"), HasSubstr("unknown field"));
  EXPECT_THAT(refusalOf(R"({"result":{"kind":"x"}})"),
              HasSubstr("unknown name at case.result.kind"));
  EXPECT_THAT(refusalOf(R"({"result":{"count":-1}})"), HasSubstr("number"));
  EXPECT_THAT(refusalOf(R"({"call":"virtual-call"})"), HasSubstr("valid"));
  std::string Deep = "{}";
  for (int I = 0; I < 50; ++I)
    Deep = R"({"kind":"struct","members":[{"type":)" + Deep + "}]}";
  EXPECT_THAT(refusalOf(R"({"result":)" + Deep + "}"), HasSubstr("too deeply"));
}

} // namespace
