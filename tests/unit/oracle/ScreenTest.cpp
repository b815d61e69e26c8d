#include "oracle/frontend/Screen.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace abismith;

namespace {

const Triple X86("x86_64-linux-gnu");

const Program Sample{"sample.c", R"(
  struct Pair { long l; double d; };
  struct Twin { char *p; double d; };
  struct Never;
  struct Pair first(struct Pair, short);
  struct Pair second(struct Pair, short);
  struct Twin third(struct Twin, short);
  void incomplete(struct Never);
  void variadic(int, ...);
  int size = sizeof(variadic(1, (struct Pair){0}), 0);
)"};

/// Forgets to extend narrow arguments.
struct NeverExtends : Target {
  Expected<Classification> classify(const Signature &Sig,
                                    const DataLayout &Layout) const override {
    Classification Classes = cantFail(Real.classify(Sig, Layout));
    for (Passing &How : Classes.Arguments)
      if (How.Is == Passing::Extend)
        How.Is = Passing::Direct;
    return Classes;
  }
  Expected<Placement> place(const Signature &Sig, const Classification &Classes,
                            const DataLayout &Layout) const override {
    return Real.place(Sig, Classes, Layout);
  }

  const Target &Real = cantFail(findTarget(X86));
};

TEST(Screen, HashesShapesAndFindsNoDifference) {
  auto Found = cantFail(screen(Sample, X86, cantFail(findTarget(X86))));
  ASSERT_EQ(Found.size(), 5u);
  EXPECT_EQ(Found[0].Shape, Found[1].Shape);
  EXPECT_NE(Found[0].Shape, Found[2].Shape);
  EXPECT_EQ(Found[4].Name, "variadic");
  EXPECT_NE(Found[3].Shape, Found[4].Shape);
  for (const ScreenedFunction &Function : Found)
    EXPECT_FALSE(Function.Difference) << Function.Name;
}

TEST(Screen, SeesAWrongClassifier) {
  auto Found = cantFail(screen(Sample, X86, NeverExtends()));
  ASSERT_TRUE(Found[0].Difference);
  EXPECT_EQ(Found[0].Difference->What, "signext");
  EXPECT_EQ(Found[0].Difference->Actual, "{ i64, double } (i64, double, i16)");
  EXPECT_FALSE(Found[3].Difference);
}

} // namespace
