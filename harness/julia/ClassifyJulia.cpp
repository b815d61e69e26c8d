#include "harness/julia/ClassifyJulia.h"

#include "harness/output/FindingText.h"
#include "lowering/julia/Record.h"
#include "oracle/julia/Julia.h"
#include "oracle/support/Errors.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith {

static Expected<std::string> askJulia(StringRef Path, StringRef Subject) {
  StringRef Command = Subject;
  if (!Command.consume_front("julia:"))
    return inputError("a .jl file needs a Julia to read it: add --subject "
                      "julia:COMMAND");
  Expected<SideRef> Julia = makeJuliaSide(Subject, Command);
  return Julia ? recordMethods(**Julia, Path) : Julia.takeError();
}

static Expected<std::string> readRecords(StringRef Path, StringRef Subject) {
  if (Path.ends_with(".jl"))
    return askJulia(Path, Subject);
  if (!Subject.empty())
    return inputError(
        "--subject is for a .jl file; records name their release");
  if (!Path.ends_with(".gz"))
    return readText(Path);
  Expected<Exit> Unpacked = execute({{"gzip", "-dc", "--", Path.str()}});
  if (!Unpacked)
    return Unpacked.takeError();
  if (!Unpacked->succeeded())
    return inputError("cannot read {0}: {1}", Path,
                      StringRef(Unpacked->Errors).trim());
  return std::move(Unpacked->Output);
}

static void printMap(raw_ostream &OS, const julia::Record &R,
                     const ArgumentMap &Map) {
  auto Arguments = map_range(drop_begin(R.Sig.Arguments),
                             [](const julia::Type *T) { return T->Text; });
  std::string Text =
      formatv("{0}({1})::{2}: {3}\n", R.Name, join(Arguments, ", "),
              R.Sig.Result->Text, getName(Map.Is));
  for (auto [Index, P] : enumerate(Map.Parameters))
    Text += P.Argument ? formatv("  {0,2}  {1,-8}  arg {2}: {3}\n", Index,
                                 getName(P.Is), *P.Argument,
                                 R.Sig.Arguments[*P.Argument]->Text)
                             .str()
                       : formatv("  {0,2}  {1}\n", Index, getName(P.Is)).str();
  OS << printable(Text);
}

static Error classifyLine(StringRef Line, bool AsJSON, raw_ostream &OS) {
  Expected<julia::Record> R = julia::readRecord(Line);
  if (!R)
    return R.takeError();
  Expected<ArgumentMap> Map = julia::classifyRecord(*R);
  if (!Map)
    return inputError("{0}{1}{2}", R->Name, R->Name.empty() ? "" : ": ",
                      toString(Map.takeError()));
  if (AsJSON)
    OS << julia::toJSON(*Map) << '\n';
  else
    printMap(OS, *R, *Map);
  return Error::success();
}

Expected<std::string> classifyJulia(StringRef Path, StringRef Subject,
                                    bool AsJSON) {
  Expected<std::string> Text = readRecords(Path, Subject);
  if (!Text)
    return Text.takeError();
  if (StringRef(*Text).trim().empty())
    return inputError("{0} has no signatures", Path);
  std::string Out;
  raw_string_ostream OS(Out);
  unsigned Number = 0;
  for (StringRef Line : split(*Text, '\n')) {
    ++Number;
    if (Line.trim().empty())
      continue;
    if (Error Failed = classifyLine(Line, AsJSON, OS))
      return inputError("{0}{1}: {2}", Path,
                        Subject.empty() ? ":" + utostr(Number) : "",
                        printable(toString(std::move(Failed))));
  }
  return Out;
}

} // namespace abismith
