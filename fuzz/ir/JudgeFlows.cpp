#include "fuzz/ir/JudgeFlows.h"

#include "fuzz/ir/Twins.h"
#include "oracle/run/Pairings.h"
#include "oracle/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"

#include <numeric>

using namespace llvm;

namespace abismith::ir {

/// In a batch, each case prints what it observes on a line of its own.
static constexpr const char *PrintInC = R"(int printf(const char *, ...);
int fflush(void *);
i8 truth[2] = {0, 1};
void observe(u64 number) { printf("%llx ", number); }
static void end(void) { printf("\n"); fflush(0); }
)";

static constexpr const char *PrintDeclarations = R"(
@number = constant [6 x i8] c"%llx \00"
declare i32 @printf(ptr, ...))";
static constexpr const char *PrintBody = R"(
  call i32 (ptr, ...) @printf(ptr @number, i64 %0)
  ret void)";
static constexpr const char *EndCase = R"(
  call i32 @putchar(i32 10)
  call i32 @fflush(ptr null)
)";

/// A reproducer holds what its twin observed. The operands are their number,
/// and their values.
static constexpr const char *CheckDeclarations = R"(
@expected = constant [{0} x i64] [{1}]
@count = global i32 0
@message = constant [39 x i8] c"number %d: expected %llx, actual %llx\0A\00"
declare i32 @printf(ptr, ...)
declare void @exit(i32))";
static constexpr const char *CheckBody = R"(
  %index = load i32, ptr @count
  %next = add i32 %index, 1
  store i32 %next, ptr @count
  %at = getelementptr i64, ptr @expected, i32 %index
  %wanted = load i64, ptr %at
  %same = icmp eq i64 %0, %wanted
  br i1 %same, label %right, label %wrong
right:
  ret void
wrong:
  call i32 (ptr, ...) @printf(ptr @message, i32 %index, i64 %wanted, i64 %0)
  call void @exit(i32 1)
  unreachable)";

static Program writeTwins(ArrayRef<Flow> Cases) {
  std::string Text = std::string(TwinPrelude) + PrintInC, Calls;
  for (auto [Index, Case] : enumerate(Cases)) {
    std::string Name = "case" + utostr(Index);
    Text += emitTwins(Case, Name).C;
    Calls += "  " + Name + "(), end();\n";
  }
  return {"twins.c", Text + "int main(void) {\n" + Calls + "}\n"};
}

/// \p AfterEach is the IR that follows the call of each case.
static Expected<Program> writeModule(const Triple &For, ArrayRef<Flow> Cases,
                                     const Snippet &Observe,
                                     StringRef AfterEach) {
  LLVMContext Context;
  Module M("cases", Context);
  M.setTargetTriple(For);
  M.setDataLayout(For.computeDataLayout());
  llvm::Constant *Truth =
      ConstantDataArray::get(Context, ArrayRef<uint8_t>{0, 1});
  cast<GlobalVariable>(M.getOrInsertGlobal("truth", Truth->getType()))
      ->setInitializer(Truth);

  auto Add = [&](const Twine &Name, const char *Type, const Snippet &Code) {
    Expected<Function *> F = addSnippet(M, {Type}, Code);
    if (F)
      (*F)->setName(Name);
    return F.takeError();
  };
  if (Error Problem = Add("observe", "void(i64)", Observe))
    return Problem;
  Snippet Main(AfterEach.empty() ? ""
                                 : "declare i32 @putchar(i32)\n"
                                   "declare i32 @fflush(ptr)\n",
               "");
  for (auto [Index, Case] : enumerate(Cases)) {
    std::string Name = "case" + utostr(Index);
    if (Error Problem = Add(Name, "void()", emitTwins(Case, Name).IR))
      return Problem;
    Main.Declarations += "declare void @" + Name + "()\n";
    Main.Body += "call void @" + Name + "()\n" + AfterEach.str();
  }
  Main.Body += "ret i32 0";
  if (Error Problem = Add("main", "i32()", Main))
    return Problem;
  return Program{"cases.ll", formatv("{0}", M), Language::IR};
}

/// The whole lines of \p Output.
static SmallVector<StringRef> getLines(StringRef Output) {
  SmallVector<StringRef> Lines;
  Output.split(Lines, '\n');
  Lines.pop_back();
  return Lines;
}

/// What each twin observes, as hexadecimal numbers that end in spaces.
static Expected<std::vector<std::string>> runTwins(Setup S,
                                                   ArrayRef<Flow> Cases) {
  S.Levels = {0};
  Expected<Build> B = buildProgram(S, writeTwins(Cases), {{Role::Reference}});
  if (!B)
    return B.takeError();
  if (B->Result.Result != Outcome::Agree)
    return harnessError("the reference cannot build the C twins: {0}",
                        B->Result.Note);
  Expected<Run> R = PairingRunner(S, *B, /*Batch=*/false)
                        .run({Role::Reference, Role::Reference, 0});
  if (!R)
    return R.takeError();
  SmallVector<StringRef> Lines = getLines(R->End.Output);
  if (Lines.size() != Cases.size())
    return harnessError("the C twins did not run: {0}",
                        R->LinkError.value_or(R->End.describe()));
  return std::vector<std::string>(Lines.begin(), Lines.end());
}

static Failure describeDifference(const Pairing &P, StringRef Expected,
                                  StringRef Actual) {
  size_t Same = mismatch(Expected, Actual).first - Expected.begin();
  size_t Start = Expected.take_front(Same).rfind(' ') + 1;
  auto Number = [&](StringRef Line) {
    StringRef Word = Line.substr(Start).split(' ').first;
    return Word.empty() ? "nothing" : "0x" + Word.str();
  };
  return P.failure(FailureKind::Value,
                   "number " + utostr(Expected.take_front(Start).count(' ')) +
                       " of those observed",
                   Number(Expected), Number(Actual));
}

namespace {

struct FlowJudge {
  const Setup &S;
  ArrayRef<Flow> Cases;
  ArrayRef<std::string> Traces;
  BatchVerdict Out{std::vector<Verdict>(Cases.size())};

  /// Judges the cases from \p Begin up to \p End.
  Error judge(size_t Begin, size_t End) {
    if (Begin == End)
      return Error::success();
    Expected<Program> P =
        writeModule(S.Machine->triple(), Cases.slice(Begin, End - Begin),
                    Snippet(PrintDeclarations, PrintBody), EndCase);
    Expected<Build> B = P ? buildProgram(S, *P, {{Role::Subject}})
                          : Expected<Build>(P.takeError());
    if (!B)
      return B.takeError();
    if (B->Result.Result == Outcome::Agree)
      return run(*B, Begin, End);
    if (End - Begin > 1) {
      size_t Middle = std::midpoint(Begin, End);
      Error Problem = judge(Begin, Middle);
      return Problem ? std::move(Problem) : judge(Middle, End);
    }
    // The built-in lowering promises to take any valid IR.
    Verdict &V = Out.Cases[Begin] = B->Result;
    if (!V.failed() && S.Subject->MatchesClangExactly) {
      V.Failures.push_back({.Kind = FailureKind::CompilerCrash,
                            .Level = S.Levels.front(),
                            .Actual = V.Note});
      V.conclude(/*SubjectIsExact=*/true);
    }
    return Error::success();
  }

  /// The cases after the first that does not return are built again.
  Error run(const Build &B, size_t Begin, size_t End) {
    PairingRunner Runner(S, B, /*Batch=*/false);
    size_t Reached = End;
    for (unsigned Level : S.Levels) {
      Pairing P{Role::Subject, Role::Subject, Level};
      Expected<Run> R = Runner.run(P);
      if (!R)
        return R.takeError();
      SmallVector<StringRef> Lines = getLines(R->End.Output);
      for (auto [I, Line] : zip(seq(Begin, End), Lines))
        if (Line != Traces[I])
          Out.Cases[I].Failures.push_back(
              describeDifference(P, Traces[I], Line));
      if (size_t Last = Begin + Lines.size(); Last < End) {
        FailureKind Kind = R->LinkError                   ? FailureKind::Link
                           : R->End.How == Exit::TimedOut ? FailureKind::Hang
                                                          : FailureKind::Crash;
        Out.Cases[Last].Failures.push_back(
            P.failure(Kind, "", "", R->LinkError.value_or(R->End.describe())));
        Reached = std::min(Reached, Last + 1);
      }
    }
    Out.Counts += B.Counts;
    for (size_t I : seq(Begin, End)) {
      Verdict &V = Out.Cases[I];
      V.Executed = true;
      V.conclude(/*SubjectIsExact=*/true);
      if (I >= Reached)
        V = {};
    }
    return judge(Reached, End);
  }
};

} // namespace

Expected<BatchVerdict> judgeFlows(const Setup &S, ArrayRef<Flow> Cases) {
  Expected<std::vector<std::string>> Traces = runTwins(S, Cases);
  if (!Traces)
    return Traces.takeError();
  FlowJudge Judge{S, Cases, *Traces};
  if (Error Problem = Judge.judge(0, Cases.size()))
    return Problem;
  return std::move(Judge.Out);
}

Expected<Program> makeReproducer(const Setup &S, const Flow &Case) {
  Expected<std::vector<std::string>> Traces = runTwins(S, Case);
  if (!Traces)
    return Traces.takeError();
  std::vector<std::string> Numbers;
  for (StringRef Word : split(StringRef(Traces->front()).rtrim(), ' '))
    Numbers.push_back("i64 u0x" + Word.str());
  std::string Declarations =
      formatv(CheckDeclarations, Numbers.size(), join(Numbers, ", "));
  return writeModule(S.Machine->triple(), Case,
                     Snippet(Declarations, CheckBody), "");
}

} // namespace abismith::ir
