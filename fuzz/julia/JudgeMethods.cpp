#include "fuzz/julia/JudgeMethods.h"

#include "fuzz/findings/Reduce.h"
#include "lowering/julia/Record.h"
#include "oracle/julia/Julia.h"
#include "oracle/support/Errors.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith {

/// Prints a line for each file: the record of the signature that is its value,
/// or why there is none. It gives no hints on what is inline.
static constexpr const char *Driver = R"(
for file in ARGS
    try
        println(Base.invokelatest(Signatures.record, :f, include(file); brief=false))
    catch problem
        println("refused: ", first(split(sprint(showerror, problem), '\n')))
    end
    flush(stdout)
end
)";

static Expected<Verdict> judgeRecord(StringRef Line) {
  if (Line.consume_front("refused: "))
    return Verdict{.Result = Outcome::Unsupported, .Note = Line.str()};
  Expected<julia::Record> R = julia::readRecord(Line);
  if (!R)
    return R.takeError();
  Verdict V;
  if (Expected<ArgumentMap> Map = julia::classifyRecord(*R); !Map)
    V.Failures.push_back({.Kind = FailureKind::Signature,
                          .Expected = toString(Map.takeError()),
                          .Actual = R->Define});
  V.conclude(/*SubjectIsExact=*/false);
  return V;
}

static Expected<std::vector<Verdict>>
judgeMethods(const Side &Julia, ArrayRef<JuliaMethod> Methods) {
  Expected<ScratchFolder> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  std::vector<std::string> Files;
  for (auto [Index, Method] : enumerate(Methods)) {
    std::string Name = "m" + utostr(Index);
    if (Error Problem = writeFile(Files.emplace_back(*Folder / (Name + ".jl")),
                                  emitJulia(Method, Name)))
      return Problem;
  }

  std::vector<Verdict> Verdicts;
  while (Verdicts.size() < Methods.size()) {
    Expected<Exit> End =
        runJulia(Julia, *Folder, (getSignaturesModule() + Driver).str(),
                 ArrayRef(Files).drop_front(Verdicts.size()));
    if (!End)
      return End.takeError();
    for (StringRef Rest = End->Output; Rest.contains('\n');
         Rest = Rest.split('\n').second)
      if (Error Problem = judgeRecord(Rest.split('\n').first)
                              .moveInto(Verdicts.emplace_back()))
        return Problem;
    if (Verdicts.size() >= Methods.size())
      break;
    if (End->How == Exit::Exited)
      return harnessError("{0} cannot record signatures: {1}\n{2}", Julia.Name,
                          End->describe(), End->Errors);
    Verdict &Died = Verdicts.emplace_back();
    Died.Failures.push_back({.Kind = End->How == Exit::TimedOut
                                         ? FailureKind::CompilerHang
                                         : FailureKind::CompilerCrash,
                             .Actual = End->describe() + "\n" + End->Errors});
    Died.conclude(/*SubjectIsExact=*/false);
  }
  return Verdicts;
}

static Finding describe(const Setup &S, const JuliaMethod &Method,
                        const Verdict &V) {
  Finding F = Finding::from(S, V);
  std::string Source = emitJulia(Method, "f");
  auto [Definitions, Signature] = StringRef(Source).rtrim().rsplit('\n');
  F.Title = Definitions.substr(Definitions.rfind('\n') + 1);
  F.Generator = "julia";
  F.Case = json::Object{{"method", encode(Method)}};
  F.Why.Features = F.CaseFeatures = {DerivedSignature.str()};
  F.Source = formatv("# Prints the function that Julia compiles for f.\n"
                     "using InteractiveUtils\n{0}\n"
                     "code_llvm(f, Base.tuple_type_tail({1}); raw=true, "
                     "optimize=false)\n",
                     Definitions, Signature);
  F.Extension = ".jl";
  F.nameAfterText(DerivedSignature, Source);
  return F;
}

Error checkMethods(const Setup &S, ArrayRef<JuliaMethod> Methods,
                   Messenger Send) {
  Expected<std::vector<Verdict>> Verdicts = judgeMethods(*S.Subject, Methods);
  if (!Verdicts)
    return Verdicts.takeError();
  Message Report;
  for (const Verdict &V : *Verdicts) {
    bool Refused = V.Result == Outcome::Unsupported;
    ++(Refused ? Report.Done.Unsupported : Report.Done.Screened);
    if (Refused)
      Report.Warning = "Julia refuses a generated method: " + V.Note;
  }
  Send(Report);
  auto Failed = find_if(*Verdicts, std::mem_fn(&Verdict::failed));
  if (Failed == Verdicts->end())
    return Error::success();

  Verdict Seen = *Failed;
  const JuliaMethod &Method = Methods[Failed - Verdicts->begin()];
  Send({.Suspect = describe(S, Method, Seen)});
  Expected<JuliaMethod> Smallest = reduceToFixpoint(
      Method, [](const JuliaMethod &Larger) { return shrink(Larger); },
      [&](ArrayRef<JuliaMethod> Batch) -> Expected<std::optional<size_t>> {
        Expected<std::vector<Verdict>> Judged = judgeMethods(*S.Subject, Batch);
        if (!Judged)
          return Judged.takeError();
        return takeFirstAlike(Seen, *Judged);
      });
  if (!Smallest)
    return Smallest.takeError();
  Finding F = describe(S, *Smallest, Seen);
  F.Reduced = F.Confirmed = true;
  Send({.Found = std::move(F)});
  return Error::success();
}

} // namespace abismith
