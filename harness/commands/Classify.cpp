#include "harness/commands/OneFile.h"
#include "harness/julia/ClassifyJulia.h"
#include "harness/output/Classified.h"
#include "lowering/ValueForm.h"
#include "oracle/frontend/ReadIR.h"
#include "oracle/support/Errors.h"
#include "oracle/support/Files.h"

#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace abismith {

static Expected<Declarations> describeIR(const Program &P, const Triple &For,
                                         LLVMContext &Context,
                                         TypeContext &Types) {
  Expected<std::unique_ptr<Module>> M = readIR(P, For, Context);
  if (!M)
    return M.takeError();
  Declarations All{(*M)->getTargetTriple(), (*M)->getDataLayout(), {}};
  SignatureReader Reader(**M, Types);
  for (const Function &F : **M) {
    if (F.isIntrinsic())
      continue;
    DeclaredFunction &Result = All.Functions.emplace_back();
    Result.Name = F.getName();
    if (!isValueForm(F)) {
      Result.Skipped = "it is lowered already";
      continue;
    }
    if (Error Failure = Reader.read(F).moveInto(Result.Sig))
      return inputError("{0}: cannot classify '{1}': {2}", P.Name, F.getName(),
                        toString(std::move(Failure)));
    Result.Result.Type = spellValue(F.getReturnType(), {});
    for (const Argument &Parameter : F.args())
      Result.Arguments.push_back(
          {Parameter.getName().str(), spellValue(Parameter.getType(), {})});
  }
  return All;
}

static Expected<ClassifiedFile> classifyFile(const Program &P,
                                             const Triple &For) {
  LLVMContext Context;
  TypeContext Types;
  auto *Describe = P.Lang == Language::IR ? describeIR : describeSignatures;
  Expected<Declarations> All = Describe(P, For, Context, Types);
  if (!All)
    return All.takeError();
  Expected<const Target &> Classifier = findTarget(All->Triple);
  if (!Classifier)
    return inputError("{0}", toString(Classifier.takeError()));
  ClassifiedFile File{All->Triple.str(), {}};
  for (const DeclaredFunction &Function : All->Functions)
    File.Functions.push_back(classify(Function, *Classifier, All->Layout));
  return File;
}

namespace {

class ClassifyCommand : public OneFileCommand {
public:
  void declare(Arguments &Args) override {
    OneFileCommand::declare(Args);
    Args.choice("--abi", ABI, {"c", "julia"},
                "With `julia`, FILE is records (.jsonl) or source (.jl)");
    Args.option("--subject", Subject, "julia:COMMAND",
                "The Julia that reads a .jl file");
  }

  Expected<ExitStatus> run() override {
    if (ABI == "julia" || Path.ends_with(".jl"))
      return runJulia();
    if (!Subject.empty())
      return inputError("--subject is for --abi julia");
    // A large header's answer is far smaller as text than as JSON values.
    Expected<std::string> Text = isolateJob(
        [&](const Program &P, const Triple &For) -> Expected<std::string> {
          Expected<ClassifiedFile> File = classifyFile(P, For);
          if (!File)
            return File.takeError();
          return Json ? toJSONText(*File) : toText(*File);
        });
    if (!Text)
      return Text.takeError();
    if (Text->empty())
      WithColor::warning(errs(), "abismith")
          << Path << " declares no function of its own\n";
    if (Error Failure = writeFile("-", *Text))
      return Failure;
    return ExitStatus::Clean;
  }

private:
  Expected<ExitStatus> runJulia() const {
    if (!TargetName.empty() || !CompilerFlags.empty())
      return inputError("--abi julia takes no target and no compiler flags");
    Expected<std::string> Text = classifyJulia(Path, Subject, Json);
    if (Error Failure = Text ? writeFile("-", *Text) : Text.takeError())
      return Failure;
    return ExitStatus::Clean;
  }

  std::string ABI = "c", Subject;
};

} // namespace

std::unique_ptr<Command> makeClassifyCommand() {
  return std::make_unique<ClassifyCommand>();
}

} // namespace abismith
