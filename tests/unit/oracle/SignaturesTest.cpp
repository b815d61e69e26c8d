#include "oracle/frontend/Signatures.h"

#include "oracle/frontend/ReadIR.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace abismith;

namespace {

std::string compare(const std::string &Expected, const std::string &Actual,
                    Strictness Level) {
  LLVMContext Contexts[2];
  auto Read = [](const std::string &Text, LLVMContext &Context) {
    return cantFail(readIR({"test.ll", Text, Language::IR},
                           Triple("x86_64-linux-gnu"), Context));
  };
  auto Differences = compareSignatures(*Read(Expected, Contexts[0]),
                                       *Read(Actual, Contexts[1]), Level);
  return Differences.empty() ? "" : Differences.front().What;
}

struct Pair {
  std::string Expected, Actual, Exact, Foreign;
};

TEST(Signatures, SizesEachModuleByItsOwnLayout) {
  LLVMContext Context;
  auto Read = [&](const std::string &Record, const char *Layout) {
    auto M = cantFail(readIR(
        {"test.ll", "define void @f(ptr byval(" + Record + ")) { ret void }",
         Language::IR},
        Triple("x86_64-linux-gnu"), Context));
    M->setDataLayout(Layout);
    return M;
  };
  auto Ours = Read("<{i128, i32, [4 x i8]}>", "e-i64:64-i128:128");
  auto Differs = [&](const char *Layout) {
    return !compareSignatures(*Ours, *Read("{i65, i32}", Layout),
                              Strictness::Foreign)
                .empty();
  };
  EXPECT_FALSE(Differs("e-i64:64-i128:64"));
  EXPECT_TRUE(Differs("e-i64:64-i128:128"));
}

TEST(Signatures, ComparesDefinitions) {
  std::string Full = "void @f(i64, i64, i64, i64, i64, i64, ";
  const Pair Pairs[] = {
      {"void @f(ptr noundef)", "void @f(ptr)", "", ""},
      {"void @f(ptr)", "void @f(i64)", "parameter type", ""},
      {"void @f(i128)", "void @f(i64, i64)", "parameter type", ""},
      {"double @f()", "<2 x float> @f()", "result type", ""},
      {"double @f()", "i64 @f()", "result type", "result type"},
      {"void @f(ptr sret({i8}))", "void @f(ptr)", "sret", "sret"},
      {"void @f(ptr sret({i8}) noalias)", "void @f(ptr sret({i8}))", "noalias",
       ""},
      {"void @f(i8 signext)", "void @f(i8)", "signext", "signext"},
      {"signext i64 @f()", "i64 @f()", "signext", ""},
      {"void @f(i32)", "void @f(ptr byval({i32}))", "byval", "parameter type"},
      {Full + "i32)", Full + "ptr byval({i32}))", "byval", ""},
      {"void @f()", "fastcc void @f()", "calling convention",
       "calling convention"},
  };
  for (const Pair &P : Pairs) {
    SCOPED_TRACE(P.Expected + " against " + P.Actual);
    std::string Expected = "define " + P.Expected + " { unreachable }";
    std::string Actual = "define " + P.Actual + " { unreachable }";
    EXPECT_EQ(compare(Expected, Actual, Strictness::Exact), P.Exact);
    EXPECT_EQ(compare(Expected, Actual, Strictness::Foreign), P.Foreign);
  }
}

TEST(Signatures, IgnoresTheNamesOfStructs) {
  std::string Use = "declare void @f(ptr byval(%A))";
  EXPECT_EQ(compare("%A = type {i8}\n" + Use,
                    "declare void @f(ptr byval({i8}))", Strictness::Exact),
            "");
  EXPECT_EQ(compare("%A = type {i8}\n" + Use, "%A = type {i16}\n" + Use,
                    Strictness::Exact),
            "byval");
}

TEST(Signatures, ComparesCalls) {
  auto Body = [](const std::string &First, const std::string &Second) {
    return "define void @f(ptr %p) { call void %p(" + First +
           ")\n call void %p(" + Second + ")\n ret void }";
  };
  std::string Expected = Body("i8 zeroext 1", "float 0.0");
  EXPECT_EQ(compare(Expected, Body("i8 1", "float 0.0"), Strictness::Exact),
            "zeroext");
  EXPECT_EQ(compare(Expected, Body("float 0.0", "i8 1"), Strictness::Foreign),
            "zeroext");
  EXPECT_EQ(
      compare(Expected, Body("float 0.0", "i8 zeroext 1"), Strictness::Foreign),
      "");
}

} // namespace
