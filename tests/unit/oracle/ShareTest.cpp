#include "oracle/build/Share.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

#include <gtest/gtest.h>

using namespace abismith;
using namespace llvm;

namespace {

constexpr StringLiteral Sample = R"(
@text = private constant [2 x i8] c"a\00", align 1
@data = global [4 x i32] zeroinitializer, align 16
declare void @use(ptr, i8 signext)
declare i32 @personality(...)

define internal void @helper() {
  ret void
}

define i32 @f(ptr %p, i32 %n) personality ptr @personality {
entry:
  %slot = alloca i64, align 8
  %field = getelementptr {i32, i32}, ptr %p, i32 0, i32 1
  %value = load i32, ptr %field, align 4, !range !0
  %sum = add nsw i32 %value, %n
  store i32 %sum, ptr getelementptr (i8, ptr @data, i64 4)
  notail call void @helper()
  invoke void @use(ptr noundef @text, i8 signext 1) to label %on unwind label %pad
on:
  switch i32 %n, label %end [i32 7, label %other]
other:
  br label %end
end:
  %result = phi i32 [1, %on], [2, %other]
  ret i32 %result
pad:
  %thrown = landingpad {ptr, i32} cleanup catch ptr null
  resume {ptr, i32} %thrown
}
!0 = !{i32 0, i32 9}
)";

class Share : public testing::Test {
protected:
  std::unique_ptr<Module> parse(StringRef Text) {
    SMDiagnostic Problem;
    std::unique_ptr<Module> M = parseAssemblyString(Text, Problem, Context);
    EXPECT_TRUE(M) << Problem.getMessage().str();
    return M;
  }

  /// Whether `f` is shared when the second side has \p New for \p Old.
  bool sharesWith(StringRef Old, StringRef New) {
    auto [Before, After] = Sample.split(Old);
    EXPECT_FALSE(After.empty()) << Old.str();
    A = parse(Sample);
    B = parse((Before + New + After).str());
    Shared = extractSharedCode(*A, *B, ".half");
    for (const Module *M : {A.get(), B.get(), Shared.get()})
      EXPECT_FALSE(M && verifyModule(*M, &errs())) << New.str();
    return B->getFunction("f")->isDeclaration();
  }

  LLVMContext Context;
  std::unique_ptr<Module> A, B, Shared;
};

TEST_F(Share, SpellingMakesNoDifference) {
  EXPECT_TRUE(
      sharesWith("{i32, i32}, ptr %p, i32 0, i32 1", "i8, ptr %p, i64 4"));
  EXPECT_TRUE(sharesWith("ptr noundef @text", "ptr @text"));
  EXPECT_TRUE(sharesWith("i32 %n) p", "i32 %n) \"abi-lowered\" p"));
}

TEST_F(Share, AnyOtherDifferenceKeepsBothVersions) {
  constexpr std::pair<StringLiteral, StringLiteral> Edits[] = {
      {"ptr %p, i32 %n", "ptr inreg %p, i32 %n"},
      {"define i32", "define fastcc i32"},
      {"alloca i64", "alloca i32"},
      {"align 8", "align 4"},
      {"i32 0, i32 1\n", "i32 0, i32 0\n"},
      {"load i32", "load volatile i32"},
      {"i32 9}", "i32 8}"},
      {"add nsw", "add"},
      {"%value, %n", "%value, %value"},
      {"i64 4)", "i64 8)"},
      {"align 16", "align 4"},
      {"notail call", "tail call"},
      {"i8 signext 1", "i8 zeroext 1"},
      {"i8 signext)", "i8 zeroext)"},
      {"i32 7", "i32 8"},
      {"[1, %on], [2, %other]", "[1, %other], [2, %on]"},
      {"cleanup ", ""},
      {"personality ptr @personality", "personality ptr @use"}};
  for (auto [Old, New] : Edits)
    EXPECT_FALSE(sharesWith(Old, New)) << New.str();
}

TEST_F(Share, SharedCodeUsesEachSidesOwnFunctionsAndData) {
  ASSERT_TRUE(sharesWith("  ret void", "  unreachable"));
  EXPECT_FALSE(Shared->getFunction("f")->isDeclaration());
  for (const char *Name : {"helper.half", "text.half", "data"}) {
    EXPECT_TRUE(Shared->getNamedValue(Name)->isDeclaration()) << Name;
    for (const Module *M : {A.get(), B.get()})
      EXPECT_TRUE(M->getNamedValue(Name)->isStrongDefinitionForLinker() &&
                  !M->getNamedValue(Name)->hasLocalLinkage())
          << Name;
  }
}

} // namespace
