#include "oracle/Program.h"

#include "oracle/support/Errors.h"
#include "oracle/support/Files.h"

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

Expected<Program> loadProgram(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  auto Lang = StringSwitch<std::optional<Language>>(sys::path::extension(Path))
                  .Cases({".c", ".h", ".i"}, Language::C)
                  .Cases({".cpp", ".cc", ".cxx", ".c++", ".C", ".hpp", ".hh",
                          ".hxx", ".ii"},
                         Language::CXX)
                  .Cases({".ll", ".bc"}, Language::IR)
                  .Default(std::nullopt);
  if (!Lang)
    return inputError("{0}: unknown kind of file; expected C (.c, .h), C++ "
                      "(.cpp, .cc, .cxx, .C, .hpp) or LLVM IR (.ll, .bc)",
                      Path);
  return Program{Path.str(), std::move(*Text), *Lang, {}};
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
