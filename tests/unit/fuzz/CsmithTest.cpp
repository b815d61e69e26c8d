#include "fuzz/csmith/Checksum.h"
#include "fuzz/csmith/Split.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace abismith;
using testing::HasSubstr;
using testing::Not;

static constexpr const char *Printed = R"(// Options: --concise
#include "csmith.h"
static long __undefined;
struct S0 {
   float  f0;
   unsigned : 0;
   signed f1 : 3;
};
union U1 {
   int8_t * f0;
   int32_t  f1;
};
static struct S0 g_2 = {1,2};
static int32_t  func_1(void);
static struct S0  func_3(struct S0  p_4, int32_t * p_5, union U1  p_6);
static struct S0  func_30(void);

static int32_t  func_1(void)
{ 
    union U1 l_7 = {0};
    g_2 = func_3(g_2, 0, l_7);
    return 1;
}
static struct S0  func_3(struct S0  p_4, int32_t * p_5, union U1  p_6)
{ 
    p_4.f1 = (func_30() , 1);
    return p_4;
}
static struct S0  func_30(void)
{ 
    return g_2;
}
int main (void)
{
    int print_hash_value = 0;
    platform_main_begin();
    crc32_gentab();
    func_1();
    transparent_crc_bytes (&g_2.f0, sizeof(g_2.f0), "g_2.f0", print_hash_value);
    transparent_crc(g_2.f1, "g_2.f1", print_hash_value);
    platform_main_end(crc32_context ^ 0xFFFFFFFFUL, print_hash_value);
    return 0;
}
)";

TEST(Csmith, PutsEachFunctionOppositeItsCaller) {
  SplitProgram P = cantFail(splitCsmithOutput(Printed));
  EXPECT_EQ(P.Functions, 3U);
  EXPECT_EQ(P.AggregateReturns, 2U);
  auto [Callee, Caller] =
      StringRef(P.Body).split("#ifdef CALLEE").second.split("#else");
  EXPECT_THAT(Callee.str(), HasSubstr("func_1(void)\n"));
  EXPECT_THAT(Caller.str(), HasSubstr("union U1  p_6)\n"));
  EXPECT_THAT(Callee.str(), HasSubstr("func_30(void)\n"));
  EXPECT_THAT(P.Body, Not(HasSubstr("#include")));
}

TEST(Csmith, HashesValuesButNoPointerOrPadding) {
  std::string Body = cantFail(splitCsmithOutput(Printed)).Body;
  EXPECT_THAT(Body, HasSubstr("return mix(hash_float(v.f0), v.f1);"));
  EXPECT_THAT(Body, Not(HasSubstr("hash_U1")));
  EXPECT_THAT(Body, HasSubstr("see(hash_S0(p_4));"));
  EXPECT_THAT(Body, HasSubstr("see(hash_S0(g_2 = func_3(g_2, 0, l_7)));"));
  EXPECT_THAT(Body, HasSubstr("(see(hash_S0(func_30())) , 1)"));
  EXPECT_THAT(Body, HasSubstr("mix(checksum, hash_float(g_2.f0));"));
}

TEST(Csmith, CombinesProgramsUnderNamesOfTheirOwn) {
  std::string Body = cantFail(splitCsmithOutput(Printed)).Body;
  std::string Both = combineBodies({{4, Body}, {9, Body}});
  EXPECT_THAT(Both,
              HasSubstr("c9_hash_S0(c9_g_2 = c9_func_3(c9_g_2, 0, l_7))"));
  EXPECT_THAT(Both, HasSubstr("  c4_run();\n  c9_run();\n"));
}

TEST(Csmith, RefusesOtherText) {
  EXPECT_THAT(toString(splitCsmithOutput("struct S0 {\n").takeError()),
              HasSubstr("no program"));
}

TEST(Csmith, BuildsInTheChecksumAndTakesItOutAgain) {
  std::string Text = expectingChecksum("body\n", "checksum = 0xAB\n").Text;
  EXPECT_THAT(Text, HasSubstr("return checksum != 0xABULL;"));
  EXPECT_EQ(bodyBeforeChecksum(Text), "body\n");
  EXPECT_FALSE(bodyBeforeChecksum("int main(void) { return 0; }\n"));
}
