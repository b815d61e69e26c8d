#include "oracle/sides/ToolOutput.h"

#include "oracle/sides/Side.h"
#include "oracle/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace abismith {

static bool anyLineMatches(StringRef Text, const Regex &Pattern) {
  // Diagnostics quote the user's source after a gutter, and it may say
  // anything.
  static const Regex Quotation("^ *[0-9]* \\|");
  return any_of(split(Text, '\n'), [&](StringRef Line) {
    return Pattern.match(Line) && !Quotation.match(Line);
  });
}

Error checkToolExit(const Exit &Result) {
  if (Result.succeeded())
    return Error::success();
  if (StringRef(Result.Errors).contains("No space left on device"))
    return harnessError("{0}", Result.Errors);
  static const Regex Crash(
      "internal compiler error|PLEASE submit a bug report|^Stack dump:|"
      "Assertion .* failed|UNREACHABLE executed|Segmentation fault|"
      "failed due to signal|signal terminated program");
  static const Regex TimeLimit("CPU time limit exceeded");
  static const Regex NotYet("not yet implemented", Regex::IgnoreCase);
  static const Regex Broken(
      "failed to legalize operation|error in backend|LLVM ERROR|"
      "Broken (module|function)|verification (failed|error)|"
      "error: '[a-z_]+\\.[a-z_.]+' op ");

  auto Says = [&](const Regex &What) {
    return anyLineMatches(Result.Errors, What);
  };
  // A shell reports a signal as 128 plus its number.
  bool Signalled = Result.How == Exit::Signalled ||
                   (Result.Code > 128 && Result.Code < 128 + 32);
  auto Why = BuildError::Refused;
  if (Result.How == Exit::TimedOut || Says(TimeLimit))
    Why = BuildError::Hung;
  else if (Signalled || Says(Crash) || (Says(Broken) && !Says(NotYet)))
    Why = BuildError::Crashed;
  return make_error<BuildError>(Why, Result.Errors.empty() ? Result.describe()
                                                           : Result.Errors);
}

static bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

/// Removes each free-standing \p Word, with its arguments, outside strings.
static std::string dropWord(StringRef Text, StringRef Word) {
  std::string Kept;
  for (size_t At = 0; At < Text.size();) {
    StringRef Rest = Text.substr(At);
    size_t Length = 1;
    if (Rest[0] == '"') {
      Length = std::min(Rest.find('"', 1), Rest.size() - 1) + 1;
    } else if (Rest[0] == ' ' &&
               Rest.drop_front().take_while(isWordCharacter) == Word) {
      At += 1 + Word.size();
      for (int Depth = 0; At < Text.size() && (Depth || Text[At] == '('); ++At)
        Depth += (Text[At] == '(') - (Text[At] == ')');
      continue;
    }
    Kept += Rest.take_front(Length);
    At += Length;
  }
  return Kept;
}

/// The word that the parser stopped at, or the attribute whose arguments it is
/// in.
static StringRef offendingWord(const SMDiagnostic &Problem) {
  StringRef Line = Problem.getLineContents();
  size_t Column = std::min<size_t>(Problem.getColumnNo(), Line.size());
  StringRef Before = Line.take_front(Column);
  size_t Open = Before.find_last_of("()");
  if (Open != StringRef::npos && Before[Open] == '(') {
    StringRef Owner = Before.take_front(Open).rsplit(' ').second;
    if (Attribute::isExistingAttribute(Owner))
      return Owner;
  }
  if (Line.substr(Column).starts_with("("))
    return Before.rsplit(' ').second;
  return Line.substr(Column).take_while(isWordCharacter);
}

Expected<std::unique_ptr<Module>> parseForeignIR(std::string Text,
                                                 LLVMContext &Context) {
  constexpr unsigned MaxUnknownWords = 16;
  // The parser would bring an old layout up to date, and so change the size of
  // a struct that holds an i128.
  auto KeepLayout = [&](StringRef, StringRef) -> std::optional<std::string> {
    StringRef Stated = StringRef(Text)
                           .split("\ntarget datalayout = \"")
                           .second.split('"')
                           .first;
    return Stated.empty() ? std::nullopt : std::optional(Stated.str());
  };
  std::string FirstProblem;
  for (unsigned Round = 0; Round <= MaxUnknownWords; ++Round) {
    SMDiagnostic Problem;
    if (auto M = parseIR(MemoryBufferRef(Text, "output"), Problem, Context,
                         ParserCallbacks(KeepLayout)))
      return M;
    if (Round == 0) {
      raw_string_ostream Out(FirstProblem);
      Problem.print(nullptr, Out, /*ShowColors=*/false);
    }
    StringRef Word = offendingWord(Problem);
    if (Word.empty() || !isAlpha(Word[0]) ||
        is_contained({"sret", "byval"}, Word))
      break;
    Text = dropWord(Text, Word);
  }
  return harnessError("{0}", FirstProblem);
}

} // namespace abismith
