#include "fuzz/explore/Explorer.h"

#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {

using Factory = Expected<std::unique_ptr<Explorer>>(const ExplorerOptions &);
Factory makeTypedExplorer, makeCsmithExplorer, makeIRExplorer,
    makeJuliaExplorer;

static constexpr std::pair<const char *, Factory *> Generators[] = {
    {"typed", makeTypedExplorer},
    {"csmith", makeCsmithExplorer},
    {"ir", makeIRExplorer},
    {"julia", makeJuliaExplorer},
};

std::vector<std::string> generatorNames() {
  auto Names = make_first_range(Generators);
  return {Names.begin(), Names.end()};
}

Expected<std::unique_ptr<Explorer>>
makeExplorer(StringRef Generator, const ExplorerOptions &Options) {
  for (auto [Name, Make] : Generators)
    if (Name == Generator)
      return Make(Options);
  return inputError("unknown generator '{0}'", Generator);
}

static void operator+=(Constructions &Total, const Constructions &More) {
  Total.Copies += More.Copies;
  Total.Moves += More.Moves;
}

Counts &Counts::operator+=(const Counts &Other) {
  BuildCounts::operator+=(Other);
  Screened += Other.Screened;
  Programs += Other.Programs;
  Unsupported += Other.Unsupported;
  Invalid += Other.Invalid;
  Skipped += Other.Skipped;
  Functions += Other.Functions;
  AggregateReturns += Other.AggregateReturns;
  ByReference += Other.ByReference;
  BySubject += Other.BySubject;
  return *this;
}

void Message::measure(StringRef Name, const Verdict &V) {
  auto Set = [&](const Twine &What, uint64_t Value) {
    Measurements[(Name + ": " + What).str()] = Value;
  };
  Set("unsupported", V.Result == Outcome::Unsupported);
  if (V.Result != Outcome::Agree)
    return;
  for (const auto &[What, Value] : V.Copies)
    Set(What, Value);
}

void Counts::add(const Verdict &V) {
  ++(V.Result == Outcome::Unsupported ? Unsupported
     : V.Result == Outcome::Invalid   ? Invalid
                                      : Programs);
  ByReference += V.ByReference;
  BySubject += V.BySubject;
}

} // namespace abismith
