#include "oracle/frontend/FrontEnd.h"

#include "oracle/support/Errors.h"
#include "oracle/support/Files.h"
#include "oracle/support/Process.h"

#include "llvm/Support/FileSystem.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace abismith;
using testing::HasSubstr;

namespace {

class FrontEnd : public testing::Test {
protected:
  std::vector<Translation> accept(const Program &P) {
    auto Results = translate(P, Options, Context);
    if (Results)
      return std::move(*Results);
    ADD_FAILURE() << toString(Results.takeError());
    std::abort();
  }

  std::string refuse(const Program &P) {
    Error Failure = translate(P, Options, Context).takeError();
    EXPECT_TRUE(Failure.isA<InputError>());
    return toString(std::move(Failure));
  }

  LLVMContext Context;
  TranslateOptions Options{Triple("x86_64-linux-gnu"), {0, 2}, Lifting::None};
};

TEST_F(FrontEnd, GivesEachLevelItsOwnIR) {
  auto Results = accept({"a.c", "int f(void) { return 1; }"});
  ASSERT_EQ(Results.size(), 2u);
  EXPECT_TRUE(Results[0].Clang->getFunction("f")->hasOptNone());
  EXPECT_FALSE(Results[1].Clang->getFunction("f")->hasOptNone());
  EXPECT_EQ(Results[1].Clang->getPICLevel(), PICLevel::BigPIC);
}

TEST_F(FrontEnd, GivesEachLevelItsOwnMacros) {
  auto Results = accept({"a.c", "#ifdef __OPTIMIZE__\nint fast = 1;\n#endif"});
  EXPECT_FALSE(Results[0].Clang->getNamedValue("fast"));
  EXPECT_TRUE(Results[1].Clang->getNamedValue("fast"));
}

TEST_F(FrontEnd, PrecompiledIncludesChangeNothing) {
  Program P{"a.cpp",
            "#include <utility>\n#ifdef CALLEE\n"
            "auto f() { return std::make_pair(1, 2); }\n#endif",
            Language::CXX};
  Options.Callee = true;
  size_t Functions = accept(P)[0].Clang->size();
  EXPECT_GT(Functions, 1u);
  P.PrecompileIncludes = true;
  EXPECT_EQ(accept(P)[0].Clang->size(), Functions);
  Options.Callee = false;
  EXPECT_EQ(accept(P)[0].Clang->size(), 0u);
}

TEST_F(FrontEnd, RebuildsADamagedOrStalePrecompiledHeader) {
  ScratchFolder Folder = cantFail(ScratchFolder::create());
  Program P{"a.c",
            "#include <name.h>\nint NAME = 1;",
            Language::C,
            {"-isystem", Folder.path()},
            true};
  // Each child starts with nothing but the cache folder.
  auto Defines = [&](StringRef Name, const std::string &Cache) {
    return cantFail(isolate([&](raw_ostream &) {
             setenv("XDG_CACHE_HOME", Cache.c_str(), 1);
             return accept(P)[0].Clang->getNamedValue(Name) ? 0 : 1;
           }))
        .succeeded();
  };
  cantFail(writeFile(Folder / "name.h", "#pragma once\n#define NAME old\n"));
  EXPECT_TRUE(Defines("old", Folder.path()));

  std::error_code Failure;
  sys::fs::directory_iterator Cached(Folder / "abismith", Failure);
  ASSERT_FALSE(Failure);
  std::string Image = cantFail(readFile(Cached->path()));
  cantFail(writeFile(Cached->path(), Image.substr(0, Image.size() / 2)));
  EXPECT_TRUE(Defines("old", Folder.path()));
  EXPECT_GT(cantFail(readFile(Cached->path())).size(), Image.size() / 2);

  cantFail(writeFile(Folder / "name.h", "#pragma once\n#define NAME newer\n"));
  EXPECT_TRUE(Defines("newer", Folder.path()));
  EXPECT_TRUE(Defines("newer", Folder / "name.h/not-a-folder"));
}

TEST_F(FrontEnd, IgnoresLinkerFlags) {
  EXPECT_EQ(accept({"a.c", "", Language::C, {"-lm", "-Werror"}}).size(), 2u);
}

TEST_F(FrontEnd, NamesTheCauseOfBadInput) {
  EXPECT_THAT(refuse({"a.c", "int x = y;"}), HasSubstr("a.c:1:9: error"));
  EXPECT_THAT(refuse({"a.c", "", Language::C, {"-fno-such"}}),
              HasSubstr("-fno-such"));
  EXPECT_THAT(refuse({"a.ll", "define", Language::IR}), HasSubstr("a.ll:1"));
  EXPECT_THAT(refuse({"a.ll", R"(
    define i32 @f() { %x = add i32 %x, 1
                      ret i32 %x }
    !llvm.module.flags = !{!0}
    !0 = !{i32 2, !"Debug Info Version", i32 3})",
                      Language::IR}),
              HasSubstr("reference their own value"));
}

TEST_F(FrontEnd, GivesIRATarget) {
  Context.setDiscardValueNames(true);
  auto Results =
      accept({"a.ll", "define i8 @f(i8 %x) { ret i8 %x }", Language::IR});
  EXPECT_EQ(Results[1].ValueForm->getTargetTriple(), Options.Triple);
  EXPECT_THAT(Results[1].ValueForm->getDataLayoutStr(), HasSubstr("i128:128"));
  EXPECT_TRUE(Context.shouldDiscardValueNames());
}

} // namespace
