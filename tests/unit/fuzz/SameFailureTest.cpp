#include "fuzz/reduce/SameFailure.h"
#include "fuzz/reduce/Halves.h"
#include "harness/Subjects.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace abismith;

static constexpr const char *Aliased = R"(typedef struct { long v[6]; } T;
T make(const T *other);
#ifdef CALLEE
T make(const T *other) { T r = {{1}}; r.v[1] = other->v[0]; return r; }
#else
int main(void) { T x = {{7}}; x = make(&x); return x.v[1] != 7; }
#endif
)";

static Program edited(StringRef Old, StringRef New) {
  auto [Before, After] = StringRef(Aliased).split(Old);
  EXPECT_FALSE(After.empty());
  return {"aliased.c", (Before + New + After).str()};
}

static Setup withSubject(const char *Subject) {
  SetupOptions Options{.Subjects = {Subject}, .Levels = {0}};
  return cantFail(Options.makeSetups({})).front();
}

static Expected<SameFailure> testFor(const Setup &S, const Program &P,
                                     ArrayRef<SideRef> Controls = {}) {
  return SameFailure::create(S, P, cantFail(judgeProgram(S, P)), {}, Controls);
}

TEST(SameFailure, KeepsTheFailureAndTheMeaning) {
  auto S = withSubject("fault:dominance-only");
  SameFailure Test = cantFail(testFor(S, {"aliased.c", Aliased}));
  EXPECT_TRUE(Test.tolerated().empty());
  EXPECT_TRUE(cantFail(Test.holdsFor(edited("{{1}}", "{0}"))));
  EXPECT_FALSE(cantFail(Test.holdsFor(edited("x.v[1] != 7", "1"))));

  // Each of these still fails under the subject alone.
  for (const Program &Spoilt :
       {edited("T make(const T *other);",
               "#ifndef CALLEE\nT make(T *);\n#endif"),
        edited("T x = {{7}};", "T x = {{7}}; int i, *p = &i; if (*p) i = 0;"),
        edited("T x = {{7}};", "T x = {{7}}; int i = 40; i = 1 << i;"),
        edited("int main", "int none(void) {}\nint main")}) {
    EXPECT_EQ(cantFail(judgeProgram(S, Spoilt)).Failures.size(), 2U);
    EXPECT_FALSE(cantFail(Test.holdsFor(Spoilt))) << Spoilt.Text;
  }
}

TEST(SameFailure, NeedsAPairingThatPasses) {
  auto Test = testFor(withSubject("lowering"), edited("x.v[1] != 7", "1"));
  EXPECT_THAT(toString(Test.takeError()),
              testing::HasSubstr("fails in every pairing"));
}

TEST(SameFailure, HoldsValueFormToAnotherLowering) {
  auto Returning = [](StringRef Status) {
    return Program{"aliased.ll",
                   (R"(
      %T = type { i32, [8 x i32] }
      define %T @make(ptr %other) {
        %__retval = alloca %T
        store %T zeroinitializer, ptr %__retval
        %old = load i32, ptr %other
        store i32 %old, ptr %__retval
        %v = load %T, ptr %__retval
        ret %T %v
      }
      define i32 @main() {
        %x = alloca %T
        store i32 7, ptr %x
        %r = call %T @make(ptr %x)
        store %T %r, ptr %x
        %got = load i32, ptr %x
        %wrong = xor i32 %got, 7
        ret i32 )" + Status +
                    "}")
                       .str(),
                   Language::IR};
  };
  SameFailure Test =
      cantFail(testFor(withSubject("fault:dominance-only"), Returning("%wrong"),
                       withSubject("lowering").Subject));
  EXPECT_TRUE(Test.tolerated().empty());
  EXPECT_TRUE(cantFail(Test.holdsFor(Returning("%wrong"))));
  EXPECT_FALSE(cantFail(Test.holdsFor(Returning("7"))));
}

TEST(Halves, JoinAndSeparate) {
  std::string Text = "a\n#ifdef CALLEE\n#if X\nb\n#else\nc\n#endif\n#else\nd\n"
                     "#endif\n";
  std::string Joined = joinHalves(Text);
  EXPECT_EQ(Joined, "a\n#ifndef ABISMITH_CALLER\n#if X\nb\n#else\nc\n#endif\n"
                    "#endif\n#ifndef CALLEE\nd\n#endif\n");
  EXPECT_EQ(separateHalves(Joined), Text);
  EXPECT_EQ(separateHalves(joinHalves("#if !defined(CALLEE) // x\r\na\n#else\n"
                                      "b\n#endif")),
            "#ifndef CALLEE\na\n#else\nb\n#endif");
}
