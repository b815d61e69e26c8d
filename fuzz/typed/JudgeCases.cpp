#include "fuzz/typed/JudgeCases.h"

#include "fuzz/emit/Emit.h"
#include "fuzz/generate/Generate.h"
#include "oracle/frontend/Screen.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {

/// The positions of the cases that can share a source file.
static std::map<Dialect, std::vector<unsigned>>
groupByDialect(ArrayRef<Case> Cases) {
  std::map<Dialect, std::vector<unsigned>> Groups;
  for (auto [Position, C] : enumerate(Cases))
    Groups[dialectOf(C)].push_back(Position);
  return Groups;
}

static std::vector<Case> select(ArrayRef<Case> Cases,
                                ArrayRef<unsigned> Positions) {
  std::vector<Case> Chosen;
  for (unsigned Position : Positions)
    Chosen.push_back(Cases[Position]);
  return Chosen;
}

Expected<BatchVerdict> judgeCases(const Setup &S, ArrayRef<Case> Cases) {
  BatchVerdict All{std::vector<Verdict>(Cases.size())};
  for (const auto &[Lang, Positions] : groupByDialect(Cases)) {
    std::vector<Case> Group = select(Cases, Positions);
    Expected<BatchVerdict> Part =
        judgeBatch(S, Group.size(), [&](ArrayRef<unsigned> Some) {
          return emitBatch(select(Group, Some));
        });
    if (!Part)
      return Part.takeError();
    All.Counts += Part->Counts;
    for (auto [Position, V] : zip(Positions, Part->Cases))
      All.Cases[Position] = std::move(V);
  }
  return All;
}

void prepareToJudge(const Setup &S, const Policy &P) {
  // Some flags make the driver print, which only a child may do.
  if (!S.Flags.empty())
    return;
  for (Dialect Lang : {Dialect::C, Dialect::CXX17, Dialect::CXX20})
    if (Lang == Dialect::C || P.Kind == Profile::All)
      prepareToTranslate(emitBatch(Case{P.Target, Lang}), S.Machine->triple(),
                         S.Levels);
}

/// A letter for each case: `=` if it matches, `!` if it differs.
static Expected<std::string>
screenGroup(const Setup &S, const Target &Classifier, ArrayRef<Case> Group) {
  Program Source = emitDeclarations(Group);
  Source.PrecompileIncludes = true;
  Source.addFlags(S.Flags);
  auto Screened = screen(Source, S.Machine->triple(), Classifier);
  if (!Screened)
    return Screened.takeError();
  std::string Marks(Group.size(), '?');
  for (const ScreenedFunction &F : *Screened)
    if (auto At = ownerOf(F.Name, Group.size()); At && Marks[*At] != '!')
      Marks[*At] = F.Difference ? '!' : '=';
  return Marks;
}

/// Adds to \p Odd those of the cases at \p Positions that are not seen to
/// match. That includes one that clang refuses or crashes on; running it tells
/// more.
static Error screenPositions(const Setup &S, const Target &Classifier,
                             ArrayRef<Case> Cases, ArrayRef<unsigned> Positions,
                             std::vector<unsigned> &Odd) {
  Expected<Exit> End = isolate([&](raw_ostream &Reply) {
    Reply << expectedToOptional(
                 screenGroup(S, Classifier, select(Cases, Positions)))
                 .value_or("");
    return 0;
  });
  if (!End)
    return End.takeError();
  if (End->Reply.empty() && Positions.size() > 1) {
    size_t Half = Positions.size() / 2;
    return joinErrors(
        screenPositions(S, Classifier, Cases, Positions.take_front(Half), Odd),
        screenPositions(S, Classifier, Cases, Positions.drop_front(Half), Odd));
  }
  for (auto [Index, Position] : enumerate(Positions))
    if (End->Reply[Index] != '=')
      Odd.push_back(Position);
  return Error::success();
}

Expected<std::vector<unsigned>>
screenCases(const Setup &S, const Target &Classifier, ArrayRef<Case> Cases) {
  std::vector<unsigned> Odd;
  for (const auto &[Lang, Positions] : groupByDialect(Cases))
    if (Error Problem = screenPositions(S, Classifier, Cases, Positions, Odd))
      return Problem;
  sort(Odd);
  return Odd;
}

static Expected<FeatureSet> refusedBySubject(const Setup &S, Policy P) {
  // The languages go first, so that a C compiler is not asked about each
  // feature of C++.
  FeatureSet Languages = {Feature::CXX}, Refused;
  for (FeatureSet Round : {Languages, ~Languages}) {
    std::vector<Feature> Asked;
    std::vector<Case> Examples;
    for (Feature F : (Round & P.Allowed).list())
      if (auto Example = isOptional(F) ? exampleOf(F, P) : std::nullopt) {
        Asked.push_back(F);
        Examples.push_back(std::move(*Example));
      }
    Expected<BatchVerdict> Answers = judgeCases(S, Examples);
    if (!Answers)
      return Answers.takeError();
    // A crash is no refusal: the campaign will find and report it.
    for (auto [F, V] : zip(Asked, Answers->Cases))
      Refused.add(F, V.Result == Outcome::Unsupported ||
                         V.Result == Outcome::Invalid);
    P.Allowed = P.Allowed - Refused;
  }
  return Refused;
}

Expected<FeatureSet> probeFeatures(const Setup &S, const Policy &P) {
  FeatureSet Refused;
  for (const SideRef &Asked : {S.Subject, S.Reference}) {
    // The generator is made for the in-process clang, as it comes.
    bool IsOurs = Asked->MatchesClangExactly || Asked->Needs == Lifting::None;
    if (IsOurs && (S.Flags.empty() || Asked == S.Subject))
      continue;
    Setup Alone = S;
    Alone.Subject = Asked;
    Alone.Levels = {0};
    Alone.Focus = Failure::ofBuild(Role::Subject, 0);
    Expected<FeatureSet> More = refusedBySubject(Alone, P);
    if (!More)
      return More;
    Refused |= *More;
  }
  return Refused;
}

Expected<Policy> makePolicy(const Triple &Target, Profile Kind,
                            ArrayRef<std::string> Only,
                            ArrayRef<std::string> Without) {
  for (const std::string &Name : concat<const std::string>(Only, Without))
    if (!featureNamed(Name))
      return inputError(
          "unknown feature '{0}'; `abismith fuzz --help` lists them", Name);
  Policy P{.Kind = Kind};
  P.Allowed = ~*featuresNamed(Without);
  P.Required = *featuresNamed(Only);
  if (Error Problem = archOfTriple(Target.str()).moveInto(P.Target))
    return Problem;
  if (Error Problem = checkPolicy(P))
    return Problem;
  return P;
}

std::vector<std::string> featureNames(const FeatureSet &Features) {
  std::vector<std::string> Names;
  for (Feature F : Features.list())
    Names.push_back(nameOf(F).str());
  return Names;
}

std::optional<FeatureSet> featuresNamed(ArrayRef<std::string> Names) {
  FeatureSet Features;
  for (const std::string &Name : Names) {
    std::optional<Feature> F = featureNamed(Name);
    if (!F)
      return std::nullopt;
    Features.add(*F);
  }
  return Features;
}

} // namespace abismith
