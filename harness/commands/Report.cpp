#include "harness/report/Report.h"

#include "harness/commands/Command.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace abismith {
namespace {

ReportFormat formatOfFile(StringRef Path) {
  return StringSwitch<ReportFormat>(sys::path::extension(Path))
      .Case(".md", ReportFormat::Markdown)
      .Case(".xml", ReportFormat::JUnit)
      .Case(".json", ReportFormat::Json)
      .Default(ReportFormat::Html);
}

class ReportCommand : public Command {
public:
  void declare(Arguments &Args) override {
    Args.option("DIR", Path, "", "The --out of earlier runs");
    auto Names = namesOf(ReportFormat{});
    Args.choice("--format", Format, {Names.begin(), Names.end()},
                "Default: from the extension of -o, otherwise html");
    Args.option("-o", Output, "FILE", "Default: standard output");
    Args.flag("--json", Json, "The same as --format json");
  }

  Expected<ExitStatus> run() override {
    auto Folder = Store::open(Path, Store::MustExist);
    auto H = Folder ? History::load(**Folder) : Folder.takeError();
    if (!H)
      return H.takeError();
    ReportFormat Chosen = enumNamed<ReportFormat>(Json ? "json" : Format)
                              .value_or(formatOfFile(Output));
    if (Error Problem = writeFile(Output, renderReport(*H, Chosen)))
      return Problem;
    return ExitStatus::Clean;
  }

private:
  std::string Path, Format, Output = "-";
  bool Json = false;
};

} // namespace

std::unique_ptr<Command> makeReportCommand() {
  return std::make_unique<ReportCommand>();
}

} // namespace abismith
