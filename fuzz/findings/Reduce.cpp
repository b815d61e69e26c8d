#include "fuzz/findings/Reduce.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace abismith {

Setup narrowedTo(const Setup &S, const Verdict &V) {
  Setup Narrow = S;
  if (V.Blamed != Blame::Reference)
    Narrow.Levels = {V.Failures.front().Level};
  return Narrow;
}

Setup focusedOn(const Setup &S, const Verdict &V) {
  Setup Narrow = S;
  Role Refuser = V.Result == Outcome::Invalid ? Role::Reference : Role::Subject;
  Narrow.Focus =
      V.failed() ? V.Failures.front() : Failure::ofBuild(Refuser, S.Levels[0]);
  Narrow.Levels = {Narrow.Focus->Level};
  Narrow.WantsForeignIR = Narrow.Focus->Kind == FailureKind::Signature;
  return Narrow;
}

std::string gistOf(const Failure &F) {
  if (!F.isBuild() && F.Kind != FailureKind::Link)
    return "";
  constexpr size_t MaxWords = 8;
  static const Regex Telling("(error: |ERROR: |Assertion |UNREACHABLE ).*",
                             Regex::Newline);
  SmallVector<StringRef> Found, Words;
  StringRef Line = Telling.match(F.Actual, &Found)
                       ? Found[0]
                       : StringRef(F.Actual).ltrim().split('\n').first;
  SplitString(Line, Words, " \t:,");
  erase_if(Words, [](StringRef Word) { return !all_of(Word, isAlpha); });
  if (Words.empty())
    return spell(F.Kind).str();
  return join(ArrayRef(Words).take_front(MaxWords), "-");
}

} // namespace abismith
