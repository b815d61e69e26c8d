#include "harness/Subjects.h"
#include "harness/commands/OneFile.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {
namespace {

struct Lowered {
  std::string Target;
  LiftStats Lift;
  LoweringStats Copies;
  std::optional<std::string> IR;

  void fields(auto &&F) {
    F("target", Target), F("ir", IR);
    F("lifted", Lift.Lifted), F("not_lifted", Lift.NotLifted);
    F("copies_removed", Copies.CopiesRemoved);
    F("bytes_removed", Copies.BytesRemoved);
  }
};

class LowerCommand : public OneFileCommand {
public:
  void declare(Arguments &Args) override {
    OneFileCommand::declare(Args);
    Args.option("-o", Output, "OUT.ll",
                "Where the IR goes (default: standard output)");
    Args.choice("--emit", Emit, {"value", "lowered"},
                "Value form, or what the lowering makes of it");
    Args.option("--opt", Level, "N",
                "The level whose optimiser the IR is meant for (default: 0)");
    Args.option(
        "--subject", Subject, "S",
        "lowering (default), lowering:copy, fault:NAME or pass:COMMAND");
    Args.footer("The IR is not optimised.");
  }

  Expected<ExitStatus> run() override {
    if (Level > 3)
      return inputError("--opt takes one level, from 0 to 3");
    Expected<Lowered> Result = examine<Lowered>(
        [&](const Program &P, const Triple &For) { return lower(P, For); });
    if (!Result)
      return Result.takeError();
    if (!Json || Output != "-")
      if (Error Failure = writeFile(Output, *std::exchange(Result->IR, {})))
        return inputError("cannot write {0}", toString(std::move(Failure)));
    if (Json)
      if (Error Failure = writeFile("-", encodePretty(*Result)))
        return Failure;
    return ExitStatus::Clean;
  }

private:
  Expected<Product> build(const Side &Lowering, const Program &P,
                          const Triple &For, Translation &Source) const {
    if (Emit == "value")
      return Product{std::move(Source.ValueForm)};
    Expected<ScratchFolder> Scratch = ScratchFolder::create();
    if (!Scratch)
      return Scratch.takeError();
    return handleExpected(
        Lowering.build({P, /*Callee=*/false, Level, For,
                        Source.ValueForm->getContext(), *Scratch, &Source,
                        /*WantsIR=*/true}),
        [] { return Product(); },
        [&](const BuildError &Failure) {
          return Failure.Why == BuildError::Refused
                     ? inputError("{0}: {1}", P.Name, Failure.message())
                     : harnessError("{0}: {1}", P.Name, Failure.message());
        });
  }

  Expected<Lowered> lower(const Program &P, const Triple &For) const {
    if (StringRef(Subject).starts_with("cc:"))
      return inputError("a compiler takes no value form; use a subject such as "
                        "lowering or lowering:copy");
    Expected<SideRef> Lowering = makeSubject(Subject, For, P.Flags);
    if (!Lowering)
      return Lowering.takeError();
    LLVMContext Context;
    auto Sources = translate(P, {For, {Level}, *(*Lowering)->Needs}, Context);
    if (!Sources)
      return Sources.takeError();
    Translation &Source = Sources->front();
    Triple Actual = Source.ValueForm->getTargetTriple();
    // The IR or the flags may have chosen another target.
    if (Actual != For)
      if (Error Failure =
              makeSubject(Subject, Actual, P.Flags).moveInto(*Lowering))
        return Failure;
    Expected<Product> Built = build(**Lowering, P, Actual, Source);
    if (!Built)
      return Built.takeError();
    return Lowered{Actual.str(), Source.Stats, Built->Copies,
                   formatv("{0}", *Built->IR)};
  }

  std::string Output = "-";
  std::string Emit = "lowered";
  std::string Subject = "lowering";
  unsigned Level = 0;
};

} // namespace

std::unique_ptr<Command> makeLowerCommand() {
  return std::make_unique<LowerCommand>();
}

} // namespace abismith
