#include "oracle/Program.h"

#include "oracle/support/Errors.h"
#include "oracle/support/Files.h"
#include "oracle/support/Process.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace abismith {

bool Program::hasTwoHalves() const {
  static const Regex Test("^[ \t]*#[ \t]*(el)?if(n?def)?"
                          "([^_[:alnum:]/][^/]*)?[^_[:alnum:]/]CALLEE"
                          "([^_[:alnum:]]|$)",
                          Regex::Newline);
  for (size_t At = 0; (At = Text.find("CALLEE", At)) != std::string::npos;
       ++At) {
    size_t Start = Text.find_last_of("\r\n", At) + 1;
    if (Test.match(StringRef(Text).slice(Start, Text.find('\n', At))))
      return true;
  }
  return false;
}

void Program::addFlags(ArrayRef<std::string> UserFlags) {
  for (StringRef Flag : UserFlags) {
    bool IsStandard = Flag.starts_with("-std=") || Flag.starts_with("--std=");
    if (!IsStandard || Flag.contains("++") == (Lang == Language::CXX))
      Flags.push_back(Flag.str());
  }
}

static constexpr StringLiteral FlagsComment = "// Flags: ";

std::string Program::textWithFlags() const {
  if (Flags.empty() || Lang == Language::IR)
    return Text;
  StringRef Body = Text;
  if (Body.starts_with(FlagsComment))
    Body = Body.split('\n').second;
  return (FlagsComment + joinCommand(Flags) + "\n" + Body).str();
}

Expected<Program> loadProgram(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  auto Lang = languageOfExtension(sys::path::extension(Path));
  if (!Lang)
    return inputError("{0}: unknown kind of file; expected C (.c, .h), C++ "
                      "(.cpp, .cc, .cxx, .C, .hpp) or LLVM IR (.ll, .bc)",
                      Path);
  std::vector<std::string> Flags;
  if (StringRef First = *Text; First.consume_front(FlagsComment))
    Flags = splitCommand(First.split('\n').first);
  // A comment that happens to start in the same way is only a comment.
  if (!Flags.empty() && !StringRef(Flags[0]).starts_with("-"))
    Flags.clear();
  return Program{Path.str(), std::move(*Text), *Lang, std::move(Flags)};
}

std::optional<Language> languageOfExtension(StringRef Extension) {
  return StringSwitch<std::optional<Language>>(Extension)
      .Cases({".c", ".h", ".i"}, Language::C)
      .Cases({".cpp", ".cc", ".cxx", ".c++", ".C", ".CPP", ".hpp", ".hh",
              ".hxx", ".ii"},
             Language::CXX)
      .Cases({".ll", ".bc"}, Language::IR)
      .Default(std::nullopt);
}

StringRef extensionOf(Language Lang) {
  switch (Lang) {
  case Language::C:
    return ".c";
  case Language::CXX:
    return ".cpp";
  case Language::IR:
    return ".ll";
  }
  llvm_unreachable("unknown language");
}

} // namespace abismith
