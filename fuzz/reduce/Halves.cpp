#include "fuzz/reduce/Halves.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace abismith {
namespace {

enum class Section { Other, Caller, Callee };

/// What opens a section, in a joined and in a separated program.
constexpr StringLiteral OpenCaller = "#ifndef CALLEE";
constexpr StringLiteral JoinedCallee = "#ifndef ABISMITH_CALLER";
constexpr StringLiteral SeparateCallee = "#ifdef CALLEE";

/// \p Line without spaces, parentheses and comments.
std::string directiveOf(StringRef Line) {
  std::string Directive;
  copy_if(Line.split('/').first, std::back_inserter(Directive),
          [](char C) { return !isSpace(C) && C != '(' && C != ')'; });
  return Directive;
}

Section sectionOpenedBy(StringRef Directive) {
  return StringSwitch<Section>(Directive)
      .Cases({"#ifdefCALLEE", "#ifdefinedCALLEE", "#ifCALLEE",
              "#ifndefABISMITH_CALLER"},
             Section::Callee)
      .Cases({"#ifndefCALLEE", "#if!definedCALLEE", "#if!CALLEE"},
             Section::Caller)
      .Default(Section::Other);
}

Section opposite(Section S) {
  return S == Section::Caller ? Section::Callee : Section::Caller;
}

} // namespace

std::string joinHalves(StringRef Text) {
  auto Opening = [](Section S) {
    return S == Section::Caller ? OpenCaller : JoinedCallee;
  };
  std::vector<Section> Open;
  std::vector<StringRef> Lines;
  for (StringRef Line : split(Text, '\n')) {
    std::string Directive = directiveOf(Line);
    if (Directive.starts_with("#if")) {
      Open.push_back(sectionOpenedBy(Directive));
      if (Open.back() != Section::Other)
        Line = Opening(Open.back());
    } else if (Directive == "#endif" && !Open.empty()) {
      Open.pop_back();
    } else if (Directive == "#else" && !Open.empty() &&
               Open.back() != Section::Other) {
      Lines.emplace_back("#endif");
      Line = Opening(opposite(Open.back()));
    }
    Lines.push_back(Line);
  }
  return join(Lines, "\n");
}

std::string separateHalves(StringRef Text) {
  std::vector<Section> Open;
  std::vector<StringRef> Lines;
  // The section that the last line closed, if an `#else` could continue it.
  Section Closed = Section::Other;
  for (StringRef Line : split(Text, '\n')) {
    std::string Directive = directiveOf(Line);
    Section Before = std::exchange(Closed, Section::Other);
    if (Directive.starts_with("#if")) {
      Section Now = sectionOpenedBy(Directive);
      if (Before != Section::Other && Now == opposite(Before)) {
        Lines.back() = "#else";
        Open.push_back(Section::Other);
        continue;
      }
      Open.push_back(Now);
      if (Now == Section::Callee)
        Line = SeparateCallee;
    } else if (Directive.starts_with("#el") && !Open.empty()) {
      Open.back() = Section::Other;
    } else if (Directive == "#endif" && !Open.empty()) {
      Closed = Open.back();
      Open.pop_back();
    }
    Lines.push_back(Line);
  }
  return join(Lines, "\n");
}

} // namespace abismith
