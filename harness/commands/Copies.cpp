#include "oracle/copies/Copies.h"

#include "harness/Subjects.h"
#include "harness/output/CopiesText.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {
namespace {

struct MeasuredFile {
  std::string File;
  std::vector<CopyMeasurement> Measurements;

  void fields(auto &&F) { F("file", File), F("measurements", Measurements); }
};

/// The built-in sides where the target has them, the reference, and then the
/// user's other subjects.
std::vector<SideRef> sidesOf(ArrayRef<Setup> Setups) {
  const Setup &First = Setups.front();
  std::vector<SideRef> Sides;
  for (StringRef Name : {"lowering:copy", "lowering"})
    if (auto BuiltIn = expectedToOptional(
            makeSubject(Name, First.Machine->triple(), First.Flags)))
      Sides.push_back(*BuiltIn);
  Sides.push_back(First.Reference);
  for (const Setup &S : Setups)
    if (none_of(Sides, [&](const SideRef &Listed) {
          return Listed->Name == S.Subject->Name;
        }))
      Sides.push_back(S.Subject);
  return Sides;
}

class CopiesCommand : public Command {
public:
  void declare(Arguments &Args) override {
    Args.rest("FILE", Paths, "Programs in C, C++ or value-form IR");
    Options.declare(Args);
    Args.flag("--json", Json, "Print JSON alone");
  }

  Expected<ExitStatus> run() override {
    if (Options.wantsFaultList())
      return Options.listFaults();
    if (Paths.empty())
      return inputError("copies needs a file");
    std::vector<Program> Programs;
    for (const std::string &Path : Paths) {
      if (Error Problem = loadProgram(Path).moveInto(Programs.emplace_back()))
        return Problem;
      Programs.back().addFlags(CompilerFlags);
    }
    Expected<std::vector<Setup>> Setups = Options.makeSetups(CompilerFlags);
    if (!Setups)
      return Setups.takeError();

    std::vector<SideRef> Sides = sidesOf(*Setups);
    const Setup &Common = Setups->front();
    std::vector<MeasuredFile> Files;
    for (const Program &P : Programs) {
      auto Measured = measureCopies(P, Sides, *Common.Machine, Common.Levels);
      if (!Measured)
        return Measured.takeError();
      if (Json)
        Files.push_back({P.Name, std::move(*Measured)});
      else
        printCopies(outs(), P, *Measured);
      outs().flush();
    }
    if (Json)
      outs() << formatv("{0:2}\n",
                        json::Value(json::Object{{"files", encode(Files)}}));
    else
      printCopiesMethod(outs());
    return ExitStatus::Clean;
  }

private:
  std::vector<std::string> Paths;
  SetupOptions Options;
  bool Json = false;
};

} // namespace

std::unique_ptr<Command> makeCopiesCommand() {
  return std::make_unique<CopiesCommand>();
}

} // namespace abismith
