// The table of features.
#include "fuzz/case/Features.h"

using namespace llvm;

namespace abismith {
using namespace model;

namespace {
enum FeatureTraits : unsigned {
  Named = 0,
  Incidental = 1,
  Outline = 2,
  Telling = 4,
  Decisive = 8,
  Optional = 16
};
} // namespace

static constexpr struct {
  StringLiteral Name;
  unsigned Traits;
  StringLiteral Help;
} Table[] = {
#define FEATURE(Id, Name, Traits, Help) {Name, Traits, Help},
#include "fuzz/case/Features.def"
};

static FeatureSet featuresWith(unsigned Trait) {
  FeatureSet Set;
  for (unsigned I = 0; I < FeatureCount; ++I)
    Set.add(Feature(I), Table[I].Traits & Trait);
  return Set;
}

std::vector<Feature> FeatureSet::list() const {
  std::vector<Feature> Members;
  for (unsigned I = 0; I < FeatureCount; ++I)
    if (Bits[I])
      Members.push_back(Feature(I));
  return Members;
}

StringRef nameOf(Feature F) { return Table[unsigned(F)].Name; }
StringRef helpOf(Feature F) { return Table[unsigned(F)].Help; }
bool isOptional(Feature F) { return Table[unsigned(F)].Traits & Optional; }

std::optional<Feature> featureNamed(StringRef Name) {
  for (unsigned I = 0; I < FeatureCount; ++I)
    if (Table[I].Name == Name)
      return Feature(I);
  return std::nullopt;
}

Feature featureOf(Scalar S) {
  static constexpr Feature Features[] = {
#define SCALAR(Id, Name, Spelling, Class, Size, Group) Feature::Group,
#include "fuzz/case/Scalars.def"
  };
  return Features[unsigned(S)];
}

// The enumerators of a choice and their features are in the same order.
template <typename E> static Feature counted(Feature First, E Choice) {
  return Feature(unsigned(First) + unsigned(Choice));
}
template <typename E>
static std::optional<Feature> countedAfterNone(Feature First, E Choice) {
  if (Choice == E::None)
    return std::nullopt;
  return counted(First, unsigned(Choice) - 1);
}

Feature featureOf(Call Choice) { return counted(Feature::CallDirect, Choice); }
Feature featureOf(Source Choice) {
  return counted(Feature::SourceLiteral, Choice);
}
Feature featureOf(Body Choice) { return counted(Feature::BodyPrvalue, Choice); }
Feature featureOf(Destination Choice) {
  return counted(Feature::IntoVariable, Choice);
}
std::optional<Feature> featureOf(Relay Choice) {
  return countedAfterNone(Feature::RelayForward, Choice);
}
std::optional<Feature> featureOf(Exit Choice) {
  return countedAfterNone(Feature::ExitThrow, Choice);
}
std::optional<Feature> featureOf(Alias Choice) {
  return countedAfterNone(Feature::AliasArgument, Choice);
}

FeatureSet causeFeatures(const Case &C) {
  FeatureSet All = featuresOf(C);
  if (FeatureSet Alone = All & featuresWith(Decisive); !Alone.empty())
    return Alone;
  FeatureSet Cause = All - featuresWith(Incidental);
  if (All.hasAny(featuresWith(Telling)))
    Cause = Cause - featuresWith(Outline);
  // An empty name would match every case.
  return Cause.empty() ? All : Cause;
}

} // namespace abismith
