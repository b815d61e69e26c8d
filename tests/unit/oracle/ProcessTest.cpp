#include "oracle/support/Process.h"

#include <gmock/gmock.h>

#include <csignal>

using namespace abismith;
using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Process, KeepsEachStreamApart) {
  Exit E = cantFail(execute(
      {.Words = {"sh", "-c", "cat; echo oops >&2; exit 7"}, .Input = "text"}));
  EXPECT_EQ(E.describe(), "exit status 7");
  EXPECT_EQ(E.Output, "text");
  EXPECT_EQ(E.Errors, "oops\n");
}

TEST(Process, AReplyMayBeLargerThanAPipe) {
  std::string Large(1 << 20, 'x');
  EXPECT_EQ(cantFail(isolate([&](raw_ostream &Reply) {
              Reply << Large;
              return 0;
            })).Reply,
            Large);
}

TEST(Process, TellsACrashFromAHang) {
  Exit Crash = cantFail(execute({.Words = {"sh", "-c", "kill -SEGV $$"}}));
  EXPECT_EQ(Crash.How, Exit::Signalled);
  EXPECT_EQ(Crash.Code, SIGSEGV);
  Exit Hang = cantFail(execute({.Words = {"sh", "-c", "while :; do :; done"},
                                .Bounds = {.CpuSeconds = 1}}));
  EXPECT_EQ(Hang.How, Exit::TimedOut);
}

TEST(Process, LimitsMemory) {
  auto Allocate = [](raw_ostream &) {
    static void *volatile Block;
    Block = std::malloc(size_t(1) << 30);
    return Block ? 1 : 0;
  };
  EXPECT_EQ(cantFail(isolate(Allocate, {.MemoryMiB = 512})).Code, 0);
  EXPECT_EQ(cantFail(isolate(Allocate, {.MemoryMiB = 2048})).Code, 1);
}

TEST(Process, NamesAProgramThatIsMissing) {
  EXPECT_THAT(toString(execute({.Words = {"no-such-program"}}).takeError()),
              HasSubstr("cannot run no-such-program: No such file"));
}

TEST(Process, CommandsSurviveQuoting) {
  std::vector<std::string> Words = {"cc", "-DA=it's $x", "é b", ""};
  Exit E = cantFail(
      execute({.Words = {"sh", "-c", "printf '[%s]' " + joinCommand(Words)}}));
  EXPECT_EQ(E.Output, "[cc][-DA=it's $x][é b][]");
  EXPECT_THAT(splitCommand("'my cc' -O2  \"a b\""),
              ElementsAre("my cc", "-O2", "a b"));
}
