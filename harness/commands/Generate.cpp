// abismith generate: writes cases out, for a front end in any language.
#include "fuzz/generate/Generate.h"
#include "fuzz/export/Export.h"
#include "fuzz/typed/JudgeCases.h"
#include "harness/commands/Command.h"
#include "harness/output/Classified.h"
#include "oracle/support/Errors.h"
#include "oracle/support/Process.h"

using namespace llvm;

namespace abismith {
namespace {

/// What `--json` prints.
struct Written {
  uint64_t Seed = 0;
  std::vector<std::string> Sources, Descriptions;
  void fields(auto &&F) {
    F("seed", Seed), F("sources", Sources), F("descriptions", Descriptions);
  }
};

class GenerateCommand : public Command {
public:
  void declare(Arguments &Args) override {
    Args.option("--cases", Count, "N", "How many cases (default: 100)");
    Args.option("--seed", Files.Seed, "N", "Default: 1");
    Args.option("--out", Out, "DIR",
                "The folder for cN.c and cN.json (default: " + Out + ")");
    Args.option("--target", TargetName, "TRIPLE", "Default: this machine");
    Args.choice("--profile", ProfileName, {"all", "plain"},
                "`plain` is structs of plain scalars only");
    Args.list("--only", Only, "FEATURE,...",
              "Every case has one of these features");
    Args.list("--without", Without, "FEATURE,...",
              "No case has any of these features");
    Args.flag("--json", Json, "Print the files' names as JSON");
  }

  Expected<ExitStatus> run() override {
    if (Count == 0)
      return inputError("--cases must be at least 1");
    ExportOptions Options{.Flags = CompilerFlags};
    if (Error Problem = resolveTarget(TargetName).moveInto(Options.Target))
      return Problem;
    Expected<Policy> Shape = makePolicy(
        Options.Target, ProfileName == "plain" ? Profile::Plain : Profile::All,
        Only, Without);
    if (Error Problem =
            Shape ? restrictToSignatures(*Shape) : Shape.takeError())
      return Problem;
    if (Expected<const Target &> Classifier = findTarget(Options.Target))
      Options.Place = [&For = *Classifier](const DeclaredFunction &Function,
                                           const DataLayout &Layout) {
        return encode(classify(Function, For, Layout));
      };
    else
      consumeError(Classifier.takeError());

    Expected<std::string> Words =
        attempt([&] { return writeAll(*Shape, Options); },
                [](const Exit &Crash) {
                  return harnessError("clang failed on a case with {0}\n{1}",
                                      Crash.describe(), Crash.Errors);
                },
                Limits{0, 0});
    if (Error Problem = Words ? writeFile("-", *Words) : Words.takeError())
      return Problem;
    return ExitStatus::Clean;
  }

private:
  /// Returns what to print.
  Expected<std::string> writeAll(const Policy &Shape, ExportOptions Options) {
    for (; Options.FirstNumber != Count; ++Options.FirstNumber)
      if (Error Problem = write(
              signatureOf(generate(Files.Seed, Options.FirstNumber, Shape)),
              Options))
        return Problem;
    return Json ? encodePretty(Files)
                : formatv("wrote {0} case{1} to {2}\n", Count,
                          Count == 1 ? "" : "s", Out);
  }

  Error write(const Case &C, const ExportOptions &Options) {
    Expected<ExportedCases> Exported = exportCases(C, Options);
    if (!Exported)
      return Exported.takeError();
    std::string Stem = formatv("{0}/c{1}", Out, Options.FirstNumber);
    Program Halves{.Text = Exported->Source};
    Halves.addFlags(CompilerFlags);
    if (Error Problem = writeFile(Files.Sources.emplace_back(Stem + ".c"),
                                  Halves.textWithFlags()))
      return Problem;
    return writeFile(Files.Descriptions.emplace_back(Stem + ".json"),
                     encodePretty(Exported->Descriptions.front()));
  }

  uint64_t Count = 100;
  Written Files{.Seed = 1};
  std::string Out = "abismith-cases", TargetName, ProfileName = "all";
  std::vector<std::string> Only, Without;
  bool Json = false;
};

} // namespace

std::unique_ptr<Command> makeGenerateCommand() {
  return std::make_unique<GenerateCommand>();
}

} // namespace abismith
