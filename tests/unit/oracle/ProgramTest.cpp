#include "oracle/Program.h"

#include <gmock/gmock.h>

using namespace abismith;
using testing::ElementsAre;

static bool hasTwoHalves(const char *Text) {
  return Program{"test.c", Text}.hasTwoHalves();
}

TEST(Program, AConditionOnCalleeMakesTwoHalves) {
  EXPECT_TRUE(hasTwoHalves("#ifdef CALLEE\n#endif\n"));
  EXPECT_TRUE(hasTwoHalves("int x;\r\n  # ifndef CALLEE\r\n#endif\r\n"));
  EXPECT_TRUE(hasTwoHalves("#if 0\n#elif A && !defined(CALLEE)\n#endif\n"));
  EXPECT_TRUE(hasTwoHalves("#if CALLEE"));
}

TEST(Program, OtherMentionsOfCalleeDoNot) {
  EXPECT_FALSE(hasTwoHalves("// #ifdef CALLEE\nint CALLEE;\n"));
  EXPECT_FALSE(hasTwoHalves("#ifdef CALLEE_SAVED\n#endif\n"));
  EXPECT_FALSE(hasTwoHalves("#ifdef MY_CALLEE\n#endif\n"));
  EXPECT_FALSE(hasTwoHalves("#if 1 // not CALLEE\n#endif\n"));
}

TEST(Program, AStandardAppliesToItsOwnLanguage) {
  std::vector<std::string> Flags = {"-std=gnu89", "-mavx", "-std=c++20"};
  Program C{.Lang = Language::C}, CXX{.Lang = Language::CXX};
  C.addFlags(Flags);
  CXX.addFlags(Flags);
  EXPECT_THAT(C.Flags, ElementsAre("-std=gnu89", "-mavx"));
  EXPECT_THAT(CXX.Flags, ElementsAre("-mavx", "-std=c++20"));
}
