// How the lowering's time grows with the calls in one function, for the shapes
// that are hardest on copy elimination.
#include "lowering/Lowering.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

#include <benchmark/benchmark.h>

using namespace llvm;

namespace {

/// Pieces of value form, each repeated for every call. `{0}` is the number of
/// the call and `{1}` the next.
struct Shape {
  const char *Step;
  const char *Finish = "";
  /// Whether the steps are the body of a loop.
  bool Loops = false;
};

std::string write(const Shape &S, int64_t Calls) {
  std::string Text;
  raw_string_ostream Out(Text);
  auto Repeat = [&](const char *Piece) {
    for (int64_t N = 0; N < Calls; ++N)
      Out << formatv(/*Validate=*/false, Piece, N, N + 1);
  };
  Out << R"(
    target triple = "x86_64-unknown-linux-gnu"
    %Big = type { [8 x i64] }
    declare %Big @make()
    declare void @use(ptr)
    declare i32 @personality(...)
    define void @f(i1 %c) personality ptr @personality {
      %x = alloca %Big
      %x0 = alloca %Big
  )";
  Repeat("%x{1} = alloca %Big\n");
  Out << "br label %top\n top:\n";
  Repeat(S.Step);
  Out << (S.Loops ? "br i1 %c, label %top, label %end\n" : "br label %end\n")
      << "end:\n";
  Repeat(S.Finish);
  Out << R"(
      call void @use(ptr %x)
      ret void
    handler:
      %thrown = landingpad { ptr, i32 } cleanup
      resume { ptr, i32 } %thrown
    })";
  return Text;
}

void lowerCalls(benchmark::State &State, const Shape &S) {
  std::string Text = write(S, State.range());
  for (auto _ : State) {
    State.PauseTiming();
    auto Context = std::make_unique<LLVMContext>();
    SMDiagnostic Problem;
    std::unique_ptr<Module> M = parseAssemblyString(Text, Problem, *Context);
    if (!M)
      return State.SkipWithError(Problem.getMessage().str().c_str());
    State.ResumeTiming();
    State.counters["removed"] =
        cantFail(abismith::lowerModule(*M)).CopiesRemoved;
    State.PauseTiming();
    M.reset();
    Context.reset();
    State.ResumeTiming();
  }
}

#define ASSIGN(To) "%r{0} = call %Big @make()\n store %Big %r{0}, ptr " To "\n"
#define BRANCH(Body)                                                           \
  "br i1 %c, label %then{0}, label %join{0}\n then{0}:\n" Body                 \
  "br label %join{0}\n join{0}:\n"
#define USE(Of) "call void @use(ptr " Of ")\n"

const std::pair<const char *, Shape> Shapes[] = {
    {"one_variable", {ASSIGN("%x")}},
    {"one_variable_escaped", {ASSIGN("%x") USE("%x")}},
    {"one_variable_branches", {BRANCH(ASSIGN("%x"))}},
    {"one_variable_loop", {BRANCH(ASSIGN("%x")), "", true}},
    {"one_variable_invokes",
     {"%r{0} = invoke %Big @make() to label %ok{0} unwind label %handler\n"
      "ok{0}:\n store %Big %r{0}, ptr %x\n"}},
    {"many_variables", {ASSIGN("%x{0}"), USE("%x{0}")}},
    {"many_variables_branches", {BRANCH(ASSIGN("%x{0}")), USE("%x{0}")}},
    {"many_variables_escaped_loop",
     {BRANCH(ASSIGN("%x{0}") USE("%x{0}")), "", true}},
    {"chain_of_copies",
     {BRANCH(ASSIGN("%x{0}")) "%v{0} = load %Big, ptr %x{0}\n"
                              "store %Big %v{0}, ptr %x{1}\n"}},
};

[[maybe_unused]] const bool Registered = [] {
  for (const auto &[Name, S] : Shapes)
    benchmark::RegisterBenchmark((std::string("CopyScaling/") + Name).c_str(),
                                 lowerCalls, S)
        ->Arg(1000)
        ->Arg(10000)
        ->Unit(benchmark::kMillisecond);
  return true;
}();

} // namespace
