#include "oracle/judge/Verdict.h"

#include <gmock/gmock.h>

using namespace abismith;
using namespace llvm;

TEST(Record, RoundTripsThroughOneLine) {
  Verdict V{.Result = Outcome::Fail, .Note = "two\nlines \xff"};
  V.Failures = {{FailureKind::CompilerHang, Role::Reference, Role::Subject, 2}};
  std::string Line = encodeLine(V);
  EXPECT_EQ(StringRef(Line).count('\n'), 1U);
  Verdict Back = cantFail(decode<Verdict>(Line));
  EXPECT_EQ(Back.Note, "two\nlines \uFFFD");
  EXPECT_EQ(encodeLine(Back), Line);
}

TEST(Record, AnErrorNamesTheField) {
  auto V = decode<Verdict>(R"({"failures": [{"kind": "odd"}]})", "x");
  EXPECT_EQ(toString(V.takeError()), "unknown name at x.failures[0].kind");
}
