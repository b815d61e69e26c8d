// Which types are inline, where the recorded signatures do not tell. Each
// answer is that of Julia 1.6.5, 1.10.4 and 1.12.5.
#include "lowering/julia/Type.h"

#include <gtest/gtest.h>

using namespace abismith::julia;

namespace {

/// A letter for each release: Aggregate, Vector or Boxed.
template <typename Fn> std::string shapes(Fn Describe) {
  std::string Letters;
  for (const char *Version : {"1.6", "1.10", "1.12"}) {
    TypeContext Types(cantFail(findRelease(Version)));
    auto Add = [&](Description D) { return cantFail(Types.add(std::move(D))); };
    Letters += "BGSVA"[unsigned(Add(Describe(Add))->Form)];
  }
  return Letters;
}

std::string shapesOfNode(const char *Next) {
  return shapes([&](auto Add) {
    return Description{.Is = Type::Struct,
                       .Text = "Node",
                       .Size = 8,
                       .Fields = {{Add({Type::Opaque, Next}), 0, true}}};
  });
}

TEST(JuliaInline, DependsOnWhereATypeNamesItself) {
  EXPECT_EQ(shapesOfNode("Vector{NodeId}"), "AAA");
  EXPECT_EQ(shapesOfNode("Vector{Node}"), "AAB");
  EXPECT_EQ(shapesOfNode("AbstractVector{Node}"), "ABB");
  EXPECT_EQ(shapesOfNode("Vector{Some{Node}}"), "BBB");
  EXPECT_EQ(shapesOfNode("Tuple{Node, Any}"), "BBB");
}

TEST(JuliaInline, EndsAtAFieldOf32KiB) {
  for (uint64_t Size : {32760, 32768})
    EXPECT_EQ(shapes([&](auto Add) {
                return Description{
                    .Is = Type::Tuple,
                    .Size = Size + 8,
                    .Fields = {{Add({.Is = Type::Primitive, .Size = Size})},
                               {Add({Type::Opaque, "String"}), Size, true}}};
              }),
              Size == 32760 ? "AAA" : "BBB");
}

TEST(JuliaInline, WideLanesMakeAVectorOnlyInTheNewest) {
  EXPECT_EQ(shapes([](auto Add) {
              const Type *Lane =
                  Add({.Is = Type::VecElement,
                       .Size = 16,
                       .Fields = {{Add({.Is = Type::Primitive, .Size = 16})}}});
              return Description{.Is = Type::Tuple,
                                 .Size = 32,
                                 .Fields = {{Lane}, {Lane, 16}}};
            }),
            "AAV");
}

} // namespace
