// Emitted programs and the runtime, built with clang and run.
#include "fuzz/emit/Emit.h"
#include "fuzz/generate/Generate.h"
#include "fuzz/mutate/Mutate.h"
#include "oracle/frontend/Tools.h"
#include "oracle/run/Platform.h"
#include "oracle/support/Files.h"
#include "oracle/support/Process.h"

#include "gmock/gmock.h"

using namespace abismith;
using llvm::cantFail;
using testing::HasSubstr;
using Words = std::vector<std::string>;

namespace {

class Emitted : public testing::Test {
protected:
  void clang(const char *Driver, Words Flags, const Words &More = {}) {
    Flags.insert(Flags.begin(), {getLLVMTool(Driver), "-w"});
    llvm::append_range(Flags, More);
    Exit Result = cantFail(execute({Flags}));
    ASSERT_TRUE(Result.succeeded()) << Result.Errors;
  }

  /// The halves come from two texts, so that a test can make them disagree.
  Exit run(const Program &Caller, const Program &Callee, Words Flags = {}) {
    Words Objects = {Folder / "caller.o", Folder / "callee.o",
                     builtinsLibrary()};
    for (const Program *Half : {&Caller, &Callee}) {
      bool IsCallee = Half == &Callee;
      std::string Source = Folder / ("half" + extensionOf(Half->Lang));
      cantFail(writeFile(Source, Half->Text));
      Words Compile = {"-c", Source, "-o", Objects[IsCallee],
                       IsCallee ? "-DCALLEE" : "-UCALLEE"};
      llvm::append_range(Compile, Half->Flags);
      clang("clang", Compile, Flags);
    }
    if (Caller.Name == "batch") {
      Objects.push_back(Folder / "runtime.o");
      if (!llvm::sys::fs::exists(Objects.back()))
        clang("clang", {"-c", "-DABI_MAIN", "oracle/runtime/Runtime.c", "-o",
                        Objects.back()});
    }
    llvm::append_range(Flags, Words{"-fuse-ld=lld", "-o", Folder / "program"});
    clang("clang++", Objects, Flags);
    // The sanitizers reserve far more address space than they use.
    return cantFail(execute({{Folder / "program"}, {.MemoryMiB = 0}}));
  }

  ScratchFolder Folder = cantFail(ScratchFolder::create());
};

Program replacing(Program P, llvm::StringRef Old, llvm::StringRef New) {
  size_t At = P.Text.find(Old);
  EXPECT_NE(At, std::string::npos) << P.Text;
  P.Text.replace(At, Old.size(), New);
  return P;
}

/// Clang 22 gets some of these wrong, so only what it says of undefined
/// behaviour counts, and that it runs them to the end.
TEST_F(Emitted, SamplesAreValidAndFreeOfUndefinedBehaviour) {
  Policy P{.Allowed =
               ~FeatureSet{Feature::ZeroSizeElements, Feature::StdString}};
  std::map<Dialect, std::vector<Case>> Batches;
  Random R(1);
  for (unsigned I = 0; I < 240; ++I) {
    Case C = generate(1, I, P);
    if (I % 2)
      C = mutate(C, R, P);
    Batches[dialectOf(C)].push_back(C);
  }
  for (const auto &[Lang, Cases] : Batches) {
    Program Batch = emitBatch(Cases);
    Exit Result =
        run(Batch, Program(Batch),
            {"-fsanitize=address,undefined", "-fno-elide-constructors"});
    EXPECT_EQ(Result.Errors, "");
    EXPECT_THAT(Result.Output,
                HasSubstr("done\t" + std::to_string(Cases.size())));
  }
}

TEST_F(Emitted, BothFormsSeeSwappedFields) {
  using namespace model;
  Type Int = scalarType(Scalar::Int);
  Case Coded{.Arguments = {{structOf({{Int}, {Int}})}}}, Tabled = Coded;
  Tabled.Tabled = true;
  auto Swapped = [](const Program &P) {
    return replacing(P, "int f0; int f1;", "int f1; int f0;");
  };
  // Initialisers go by position, so only the callee may be changed.
  Program Batch = emitBatch({Coded, Tabled});
  EXPECT_EQ(run(Batch, Swapped(Batch)).Output,
            "fail\t0\tvalue\targ 0.f0\t11121314\t21222324 (as in arg 0.f1)\n"
            "fail\t1\tvalue\targ 0.f0\t98999a9b\t9c9d9e9f (as in arg 0.f1)\n"
            "done\t2\n");
  Program Alone = emitReproducer(Tabled);
  EXPECT_EQ(run(Alone, Program(Alone)).Code, 0);
  EXPECT_EQ(run(Alone, Swapped(Alone)).Code, 1);
}

TEST_F(Emitted, TheRuntimeResumesAfterEachKindOfFailure) {
  const char *Bodies[] = {"__builtin_trap();",
                          "for (volatile int i = 0;;) i = 1;",
                          "abi_made(&abi_one);",
                          "abi_destroyed(&abi_one);",
                          "abi_publish((char *)abi_seen + 1, 4);",
                          "__asm__(\"xor %ebx, %ebx\");",
                          "abi_copies = 2; abi_moves = 1;"};
  std::vector<Case> Cases(std::size(Bodies));
  Cases[5].Via = model::Call::Shimmed;
  Program Batch = emitBatch(Cases), Broken = Batch;
  for (auto [Index, Body] : llvm::enumerate(Bodies)) {
    std::string Head = "c" + std::to_string(Index) + "_f(void) {";
    Broken = replacing(Broken, Head, Head + Body);
  }
  EXPECT_THAT(run(Batch, Broken).Output,
              testing::MatchesRegex("fail\t0\tcrash\t[^\n]*\n"
                                    "fail\t1\thang\t[^\n]*\n"
                                    "fail\t2\tidentity\tlifetime\t[^\n]*\n"
                                    "fail\t3\tidentity\tdestructor\t[^\n]*\n"
                                    "fail\t4\tneighbour\talignment\t[^\n]*\n"
                                    "fail\t5\tneighbour\trbx\t[^\n]*\n"
                                    "copies\t6\t2\t1\n"
                                    "done\t7\n"));
}

} // namespace
