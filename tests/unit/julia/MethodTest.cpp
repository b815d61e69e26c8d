#include "fuzz/julia/Method.h"

#include <gtest/gtest.h>

using namespace abismith;

TEST(JuliaMethod, DeclaresEachTypeBeforeItsUse) {
  JuliaType Inner{"@", "struct @; % end", 0, {{"Int8"}, {"String"}}};
  JuliaMethod Method{{{"NTuple{#,$}", "", 3, {Inner}}}, {"Nothing"}};
  EXPECT_EQ(emitJulia(Method, "f"),
            "struct f_T1; f1::Int8; f2::String; end\n"
            "f(a1::NTuple{3,f_T1}) = Base.inferencebarrier(nothing)::Nothing\n"
            "Tuple{typeof(f), NTuple{3,f_T1}}\n");
}

TEST(JuliaMethod, ShrinkingEnds) {
  for (uint64_t Index = 0; Index != 20; ++Index) {
    JuliaMethod Method = generateJuliaMethod(1, Index);
    for (auto Simpler = shrink(Method); !Simpler.empty();
         Simpler = shrink(Method))
      Method = Simpler.back();
    EXPECT_TRUE(Method.Arguments.empty());
    EXPECT_EQ(Method.Result.Spelling, "Int64");
  }
}
