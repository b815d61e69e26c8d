#include "lowering/Lowering.h"
#include "oracle/frontend/FrontEnd.h"
#include "oracle/frontend/ReadIR.h"
#include "oracle/frontend/Signatures.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace abismith;
using testing::HasSubstr;
using testing::Not;

namespace {

class Lift : public testing::TestWithParam<const char *> {
protected:
  Translation lift(std::string Text, Lifting Mode = Lifting::Full) {
    Program P{"test.cpp", std::move(Text), Language::CXX, {"-std=c++23"}};
    auto Results = translate(P, {Triple(GetParam()), {2}, Mode}, Context);
    if (!Results)
      report_fatal_error(Results.takeError());
    return std::move(Results->front());
  }

  /// Lowers \p Lifted again, and expects clang's signatures.
  static void expectRoundTrip(Translation &Lifted) {
    Module &M = *Lifted.ValueForm;
    ASSERT_EQ(toString(lowerModule(M).takeError()), "");
    ASSERT_EQ(toString(verifyIR(M, "the lowered IR")), "");
    for (const SignatureDifference &D :
         compareSignatures(*Lifted.Clang, M, Strictness::Exact))
      ADD_FAILURE() << D.Function << ": " << D.Expected << " against "
                    << D.Actual;
  }

  LLVMContext Context;
};

constexpr const char *Aggregates[] = {
    "struct T {};",
    "struct T { char c[3]; };",
    "struct T { int a, b, c; };",
    "struct T { float f[3]; };",
    "struct T { double d[4]; };",
    "struct T { void *p, *q; };",
    "struct T { long double d; };",
    "struct T { long v[5]; };",
    "struct T { alignas(16) long l; };",
    "struct T { struct {} e; alignas(8) long l; };",
    "struct T { int a : 3, : 0, b : 20; };",
    "struct [[gnu::packed]] T { char c; long l; };",
    "union T { float f; char c[12]; };",
    "struct T { T(); int i; char c; };",
    "struct T { T(const T &); T &operator=(const T &); ~T(); int i; };",
    "struct [[clang::trivial_abi]] T { ~T(); int *p; };",
    "struct [[clang::trivial_abi]] T { ~T(); int *p[3]; };",
    "using T = _Complex float;",
    "using T = _Complex long double;",
    "struct C; using T = void (C::*)();",
};

TEST_P(Lift, UndoesAllOfClangsWork) {
  for (const char *Type : Aggregates) {
    SCOPED_TRACE(Type);
    Translation Lifted = lift(std::string(Type) + R"(
      struct S { virtual T method(T); T plain(T); };
      T direct(signed char, T, bool);
      T user(T x, T &out, T (*pointer)(T), S &s, T (S::*member)(T)) {
        out = direct(1, x, true);
        try { out = pointer(x); } catch (...) {}
        return s.method((s.*member)((s.*&S::plain)(x)));
      })");
    EXPECT_GE(Lifted.Stats.Lifted, 6u);
    EXPECT_EQ(Lifted.Stats.NotLifted, 0u);
    std::string Text = formatv("{0}", *Lifted.ValueForm);
    for (const char *Leak : {"sret", "byval(", "signext", "zeroext", "%spill",
                             "alignstack", "dead_on_", "coerce0"})
      EXPECT_THAT(Text, Not(HasSubstr(Leak)));
    expectRoundTrip(Lifted);
  }
}

TEST_P(Lift, KeepsTheExtensionOfEveryScalar) {
  Translation Lifted = lift(R"(
    enum class Small : unsigned char {};
    using Lanes [[gnu::vector_size(4)]] = char;
    short f(Small, bool, wchar_t, char16_t, char32_t, decltype(nullptr),
            _BitInt(7), unsigned _BitInt(100),  Lanes, __int128) {
      return 0;
    })");
  EXPECT_THAT(formatv("{0}", *Lifted.ValueForm).str(),
              Not(HasSubstr("abi-lowered")));
  expectRoundTrip(Lifted);
}

TEST_P(Lift, CountsWhatItLeaves) {
  Translation Lifted = lift(R"(
    using Bits [[clang::ext_vector_type(8)]] = bool;
    struct Odd { Bits bits; };
    struct Plain { int i; };
    Odd odd(Odd);
    Plain plain(Plain);
    Odd f(Odd x) { plain({}); return odd(x); })");
  EXPECT_EQ(Lifted.Stats.Lifted, 1u);
  EXPECT_EQ(Lifted.Stats.NotLifted, 2u);
  expectRoundTrip(Lifted);
}

TEST_P(Lift, BareLiftsOnlyWhatLLVMTypesSay) {
  Translation Lifted = lift(R"(
    struct Plain { unsigned char c; bool b; double d[3]; };
    union Either { int i; float f; };
    struct Bits { int i : 3; };
    struct Pinned { ~Pinned(); int i; };
    Plain plain(Plain p, unsigned short) { return p; }
    void either(Either) {}
    void bits(Bits) {}
    void pinned(Pinned) {})",
                            Lifting::Bare);
  EXPECT_EQ(Lifted.Stats.Lifted, 1u);
  EXPECT_EQ(Lifted.Stats.NotLifted, 3u);
  EXPECT_THAT(formatv("{0}", *Lifted.ValueForm).str(), Not(HasSubstr("!abi.")));
  expectRoundTrip(Lifted);
}

INSTANTIATE_TEST_SUITE_P(, Lift,
                         testing::Values("x86_64-linux-gnu",
                                         "aarch64-linux-gnu"));

} // namespace
