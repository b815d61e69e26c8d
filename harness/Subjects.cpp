#include "harness/Subjects.h"

#include "fuzz/faults/Faults.h"
#include "lowering/abi/Target.h"
#include "oracle/build/Backend.h"
#include "oracle/julia/Julia.h"
#include "oracle/support/Errors.h"

#include <set>

using namespace llvm;

namespace abismith {
namespace {

struct Request {
  StringRef Spec;
  /// What follows the colon.
  StringRef Argument;
  const Triple &For;
  ArrayRef<std::string> Flags;
};

Expected<SideRef> makeBuiltIn(const Request &R) {
  if (!R.Argument.empty() && R.Argument != "copy")
    return inputError("unknown subject '{0}'; did you mean lowering:copy?",
                      R.Spec);
  Expected<const Target &> Classifier = findTarget(R.For);
  if (!Classifier)
    return inputError("{0}; other targets need a cc: subject",
                      toString(Classifier.takeError()));
  LoweringOptions Options{.ElideCopies = R.Argument.empty()};
  return makeLoweringSide(R.Spec, *Classifier, [Options](Module &M) {
    return lowerModule(M, Options);
  });
}

constexpr struct {
  StringLiteral Kind;
  StringLiteral Usage;
  Expected<SideRef> (*Make)(const Request &);
} Kinds[] = {
    {"lowering", "lowering, lowering:copy", makeBuiltIn},
    {"fault", "fault:NAME, fault:list",
     [](const Request &R) { return makeFaultSide(R.Argument, R.For); }},
    {"cc", "cc:COMMAND",
     [](const Request &R) {
       return makeCompilerSide(R.Spec, R.Argument, R.For, R.Flags);
     }},
    {"pass", "pass:COMMAND",
     [](const Request &R) { return makePassSide(R.Spec, R.Argument, R.For); }},
    {"julia", "julia:COMMAND",
     [](const Request &R) { return makeJuliaSide(R.Spec, R.Argument); }},
};

std::string usage() {
  return join(map_range(Kinds, [](auto &K) { return StringRef(K.Usage); }),
              ", ");
}

} // namespace

Expected<SideRef> makeSubject(StringRef Spec, const Triple &Target,
                              ArrayRef<std::string> Flags) {
  auto [Kind, Argument] = Spec.split(':');
  for (const auto &Entry : Kinds)
    if (Entry.Kind == Kind)
      return Entry.Make({Spec, Argument, Target, Flags});
  return inputError("unknown subject '{0}'; the subjects are {1}", Spec,
                    usage());
}

void SetupOptions::declare(Arguments &Args) {
  Args.option("--subject", Subjects, "S",
              "What to test; may be repeated. One of " + usage() +
                  " (default: lowering)");
  Args.option("--reference", Reference, "COMMAND",
              "The compiler to compare with (default: clang 22, in process)");
  Args.list("--opt", Levels, "N,...", "Optimisation levels (default: 0,2)");
  Args.option("--target", Target, "TRIPLE",
              "Where the code runs (default: the subject's own target)");
  Args.option("--runner", Runner, "COMMAND",
              "Runs each executable, in place of qemu");
}

bool SetupOptions::wantsFaultList() const {
  return is_contained(Subjects, "fault:list");
}

Expected<ExitStatus> SetupOptions::listFaults() const {
  Expected<Triple> For = resolveTarget(Target);
  if (!For)
    return For.takeError();
  Expected<std::vector<StringRef>> Names = faultNames(*For);
  if (!Names)
    return Names.takeError();
  for (StringRef Name : *Names)
    outs() << Name << "\n";
  return ExitStatus::Clean;
}

/// Flags that clang does not take are the user's to fix, and are better named
/// now than by the failure of every case.
static Error checkFlags(const Setup &S) {
  if (S.Flags.empty() || !S.Reference->Needs)
    return Error::success();
  for (Language Lang : {Language::C, Language::CXX}) {
    Program Empty{"flags", "", Lang};
    Empty.addFlags(S.Flags);
    LLVMContext Context;
    if (auto Result = translate(
            Empty, {S.Machine->triple(), {0}, Lifting::None}, Context);
        !Result)
      return Result.takeError();
  }
  return Error::success();
}

Expected<std::vector<Setup>>
SetupOptions::makeSetups(ArrayRef<std::string> Flags) const {
  Setup Common{.Flags = Flags};
  if (!Levels.empty()) {
    std::set<unsigned> Distinct(Levels.begin(), Levels.end());
    Common.Levels.assign(Distinct.begin(), Distinct.end());
  }
  if (Common.Levels.back() > 3)
    return inputError("--opt takes levels from 0 to 3");

  StringRef ReferenceCommand = Reference;
  ReferenceCommand.consume_front("cc:");
  std::string TargetName = Target;
  for (StringRef Spec : Subjects)
    if (TargetName.empty() && Spec.consume_front("cc:"))
      TargetName = targetOfCompiler(Spec).value_or(Triple()).str();
  if (TargetName.empty() && !Reference.empty())
    TargetName = targetOfCompiler(ReferenceCommand).value_or(Triple()).str();
  Expected<Triple> For = resolveTarget(TargetName);
  if (!For)
    return For.takeError();
  if (Error Problem = Platform::create(*For, Runner).moveInto(Common.Machine))
    return Problem;

  initialiseBackend();
  Common.Reference = makeClangSide(*For);
  if (!Reference.empty())
    if (Error Problem =
            makeCompilerSide(ReferenceCommand, ReferenceCommand, *For, Flags)
                .moveInto(Common.Reference))
      return Problem;
  if (Error Problem = checkFlags(Common))
    return Problem;

  std::vector<Setup> Setups;
  for (StringRef Spec :
       Subjects.empty() ? std::vector<std::string>{"lowering"} : Subjects) {
    if (Error Problem = makeSubject(Spec, *For, Flags).moveInto(Common.Subject))
      return Problem;
    Setups.push_back(Common);
  }
  return Setups;
}

} // namespace abismith
