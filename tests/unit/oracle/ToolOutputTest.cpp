#include "oracle/sides/ToolOutput.h"
#include "oracle/sides/Side.h"

#include <gmock/gmock.h>

using namespace abismith;
using namespace llvm;

static BuildError::Cause causeOf(const char *Errors, int Status = 1) {
  BuildError::Cause Why{};
  handleAllErrors(checkToolExit({.Code = Status, .Errors = Errors}),
                  [&](const BuildError &E) { Why = E.Why; });
  return Why;
}

TEST(ToolOutput, ARefusalIsNotACrash) {
  EXPECT_EQ(causeOf("a.c:1:1: error: unknown type name"), BuildError::Refused);
  EXPECT_EQ(
      causeOf("loc(\"a.c\":1:1): error: x86 vector is Not Yet Implemented\n"
              "error: failed to legalize operation 'cir.func'"),
      BuildError::Refused);
  EXPECT_EQ(
      causeOf("a.c:1:1: error: no\n    1 | puts(\"Segmentation fault\");"),
      BuildError::Refused);
}

TEST(ToolOutput, ACrashComesFirst) {
  EXPECT_EQ(causeOf("not yet implemented\nUNREACHABLE executed at X.cpp:1!"),
            BuildError::Crashed);
  EXPECT_EQ(causeOf("a.c:1:1: internal compiler error: in f"),
            BuildError::Crashed);
  EXPECT_EQ(causeOf("", 139), BuildError::Crashed);
}

TEST(ToolOutput, BrokenOutputIsARealFailure) {
  EXPECT_EQ(causeOf("error: failed to legalize operation 'cir.call'"),
            BuildError::Crashed);
  EXPECT_EQ(causeOf("loc(\"a.c\":1:1): error: 'cir.call' op incorrect number"),
            BuildError::Crashed);
}

TEST(ToolOutput, AttributesOfALaterLLVMAreDropped) {
  LLVMContext Context;
  auto M = parseForeignIR(R"(
@text = constant [7 x i8] c" shiny "
define void @f(ptr shiny dead_on_return(8) sret({i64}) novel(a(1), 2) %p) #0 {
  ret void
}
attributes #0 = { nounwind shiny }
)",
                          Context);
  ASSERT_TRUE(bool(M)) << toString(M.takeError());
  EXPECT_TRUE((*M)->getFunction("f")->hasStructRetAttr());
  EXPECT_TRUE((*M)->getFunction("f")->doesNotThrow());
}

TEST(ToolOutput, AnOldLayoutIsKept) {
  LLVMContext Context;
  auto M = cantFail(parseForeignIR(R"(
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
)",
                                   Context));
  EXPECT_EQ(M->getDataLayout().getABIIntegerTypeAlignment(128), Align(8));
}

TEST(ToolOutput, TextThatIsNotIRIsAnError) {
  LLVMContext Context;
  EXPECT_THAT(toString(parseForeignIR("int main() {}", Context).takeError()),
              testing::HasSubstr("output:1:1: error"));
}
