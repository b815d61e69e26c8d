#include "fuzz/csmith/Causes.h"

#include "fuzz/csmith/Checksum.h"
#include "fuzz/findings/Reduce.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace abismith {
namespace {

struct Removal {
  const char *Feature;
  /// Pairs of a pattern and its replacement.
  std::vector<std::pair<const char *, const char *>> Edits;
};

const Removal Removals[] = {
    {"packed", {{"#pragma pack\\(1\\)", ""}}},
    {"bit-field", {{"(un)?signed : 0;", ""}, {" : [0-9]+;", ";"}}},
    {"union", {{"union U", "struct U"}}},
    {"float",
     {{"float +(\\**(f[0-9]|[glp]_|func_)|\\*|const|volatile)", "int32_t \\1"},
      {"0x[0-9A-F]*\\.[0-9A-F]*p[-+][0-9]+", "1"}}},
};

std::string without(const Removal &R, StringRef Body) {
  std::vector<std::string> Lines;
  for (StringRef Line : split(Body, '\n'))
    Lines.push_back(Line.str());
  for (auto [Pattern, Replacement] : R.Edits) {
    Regex Finder(Pattern);
    for (std::string &Line : Lines)
      while (Finder.match(Line))
        Line = Finder.sub(Replacement, Line);
  }
  return join(Lines, "\n");
}

} // namespace

Expected<std::vector<std::string>> nameCause(const Setup &S, std::string Body,
                                             const Verdict &Seen) {
  const Failure &First = Seen.Failures.front();
  std::vector<std::string> Names = {gistOf(First)};
  if (!Names.front().empty())
    return Names;
  Names = {First.isRun() ? "checksum" : "signature"};
  if (First.Level > 0)
    Names.emplace_back("optimised");
  for (const Removal &R : Removals) {
    std::string Simpler = without(R, Body);
    if (Simpler == Body)
      continue;
    Expected<ProgramVerdict> V = judgeProgram(
        narrowedTo(S, Seen), printingChecksum(Simpler), ByChecksum);
    if (!V)
      return V.takeError();
    if (failsAlike(Seen, *V))
      Body = std::move(Simpler);
    else if (V->Executed)
      Names.emplace_back(R.Feature);
  }
  return Names;
}

} // namespace abismith
