// The grammar of signatures, callees and call sites.
#include "fuzz/case/Layout.h"
#include "fuzz/case/Normalise.h"
#include "fuzz/case/Schema.h"
#include "fuzz/case/Traits.h"
#include "fuzz/generate/Grammar.h"

using namespace llvm;

namespace abismith::model {

/// Whether a choice means anything in a dialect, so that no draw is wasted.
static bool suits(Feature F, Dialect Lang) {
  static const FeatureSet OnlyCXX = {
      Feature::CallMethod,       Feature::CallVirtual,
      Feature::CallThunk,        Feature::CallMethodPointer,
      Feature::CallConstructor,  Feature::CallLambda,
      Feature::BodyBraced,       Feature::BodyConverted,
      Feature::ExitThrow,        Feature::ExitLocal,
      Feature::ExitTemporary,    Feature::IntoReference,
      Feature::IntoPlacement,    Feature::IntoStatic,
      Feature::IntoGlobal,       Feature::IntoBase,
      Feature::IntoDelegate,     Feature::IntoOverlap,
      Feature::IntoAssignedBase, Feature::IntoOutOfRange};
  return Lang == Dialect::C ? !OnlyCXX.has(F) : F != Feature::IntoItself;
}

template <typename E> E Grammar::unusual() {
  SmallVector<Weighted<E>, 32> Choices;
  for (unsigned I = 1; I < namesOf<E>().size(); ++I) {
    Feature F = *std::optional<Feature>(featureOf(E(I)));
    const auto *Favourite = find_if(
        odds::Favourites, [&](const auto &Entry) { return Entry.Value == F; });
    unsigned Weight = weightOf(
        F, Favourite == std::end(odds::Favourites) ? 1 : Favourite->Weight);
    if (Weight && suits(F, Lang))
      Choices.push_back({E(I), Weight});
  }
  return Choices.empty() ? E() : R.pick(Choices);
}

template <typename E> E Grammar::choose(unsigned Percent) {
  bool Wanted = false;
  for (unsigned I = 1; !P.Required.empty() && I < namesOf<E>().size(); ++I)
    Wanted |= P.Required.has(*std::optional<Feature>(featureOf(E(I))));
  return Wanted || R.below(100 * 100) < Percent * Theme.Scenario ? unusual<E>()
                                                                 : E();
}

void Grammar::arguments(Case &C) {
  std::vector<Argument> &Args = C.Arguments;
  if (R.chance(Theme.Crowded)) {
    unsigned Roll = R.below(100);
    bool Integers = Roll < odds::CrowdOfIntegers;
    bool Doubles =
        !Integers && Roll < odds::CrowdOfIntegers + odds::CrowdOfDoubles;
    Type Crowd = Integers  ? scalarType(Scalar::Long)
                 : Doubles ? scalarType(Scalar::Double)
                           : slot();
    unsigned Count = R.between(odds::MinCrowd, odds::MaxCrowd);
    Args.resize(Integers || Doubles ? Count : Count / 2, {Crowd});
  }
  size_t Crowd = Args.size();
  for (unsigned Left =
           R.between(C.Result.isVoid() || Crowd, Theme.MaxArguments);
       Left--;) {
    const Type &Earlier = Args.size() > Crowd ? Args.back().Ty : C.Result;
    bool Repeat = !Earlier.isVoid() && R.chance(odds::RepeatedType);
    Args.push_back({Repeat ? Earlier : slot()});
  }
  if (R.chance(odds::Sentinel))
    Args.push_back({scalarType(scalar())});
  if (!Args.empty() && use(Feature::Variadic))
    R.oneOf(Args).Extra = true;
}

/// Gives the types what the scenario needs, where that is little.
void Grammar::fit(Case &C) {
  Type &T = C.Result;
  if (C.Callee.Makes == Body::Quotient)
    T = {.Is = Kind::Complex, .Element = scalar()};
  if (C.Caller.Into == Destination::OutOfRange)
    C.Callee.Leaves = Exit::Throw;
  if (C.Callee.Leaves == Exit::LongJump && !isAssignment(C.Caller.Into))
    C.Caller.Into = Destination::Assigned;
  if (C.Callee.Leaves == Exit::Temporary || C.Callee.Leaves == Exit::Destructor)
    C.Callee.Makes = Body::Prvalue;
  if (C.Callee.Leaves == Exit::Destructor)
    C.Caller.Into = Destination::Variable;
  if (T.Is != Kind::Struct || Lang == Dialect::C)
    return;

  ClassParts &Parts = T.Class;
  Destination Into = C.Caller.Into;
  if (Into == Destination::Overlap && P.Allowed.has(Feature::CXX20))
    C.Lang = Dialect::CXX20;
  // Tail padding, for a neighbour to live in, in a class that gives it up.
  if (is_contained({Destination::Base, Destination::Delegate,
                    Destination::Overlap, Destination::AssignedBase},
                   Into)) {
    T.Members.push_back({scalarType(Scalar::SChar)});
    Parts.Constructor = true;
  }
  bool NeedsLedger =
      C.Callee.Leaves >= Exit::Local || C.Callee.Makes == Body::Statement;
  if (NeedsLedger && Parts.Destructor != Form::User)
    lifelike(Parts);
  if (Parts == ClassParts())
    return;
  if (C.Callee.Makes == Body::Filled || C.Callee.Makes == Body::Zeroed)
    Parts.DefaultConstructor =
        Parts.Destructor == Form::User && C.Callee.Leaves != Exit::None
            ? Form::User
            : Form::Defaulted;
  bool Assigns = isAssignment(Into) || C.Callee.Makes == Body::Branches ||
                 C.Callee.Makes == Body::Snapshot;
  if (Assigns && !traitsOf(T, C.Lang).Assignable)
    Parts.CopyAssignment = Form::User;
}

void Grammar::scenario(Case &C) {
  auto Scaled = [&](Feature F, unsigned Percent) {
    return maybe(F, divideCeil(Percent * Theme.Scenario, 100u));
  };
  C.Via = choose<Call>(odds::OtherCall);
  C.Callee = {.Makes = choose<Body>(100),
              .OtherPath = maybe(Feature::OtherPath, odds::OtherPath),
              .Through = choose<Relay>(odds::Relayed),
              .Leaves = choose<Exit>(odds::AbruptExit),
              .Fuse = R.below(1 + R.below(MaxFuse)),
              .Caught = maybe(Feature::Caught, odds::Caught),
              .Scribble = Scaled(Feature::Scribble, odds::Scribble)};
  C.Caller = {.Into = choose<Destination>(100),
              .Seen = R.chance(odds::Aliased) ? unusual<Alias>() : Alias::None,
              .Looped = Scaled(Feature::Looped, odds::Looped),
              .Reread = maybe(Feature::Reread, odds::Reread)};
  C.Callee.Publish = C.Callee.Makes == Body::Prvalue
                         ? Scaled(Feature::Publish, odds::Publish)
                         : maybe(Feature::Publish, odds::Publish);
  for (Argument &A : C.Arguments) {
    A.From = choose<Source>(odds::OtherSource);
    if (isNarrow(A.Ty) && maybe(Feature::SourceDirty, odds::DirtyNarrow))
      A.From = Source::Dirty;
  }
  if (Scaled(Feature::Pure, odds::Pure))
    C.Promise = R.oneOf(std::array{Purity::Pure, Purity::Const});
  C.TargetAVX = use(Feature::TargetAVX);
  C.Tabled = maybe(Feature::Tabled, odds::Tabled);
  fit(C);
}

Case Grammar::wholeCase() {
  Case C{.Target = P.Target, .Lang = Lang};
  if (maybe(Feature::Returns, 100 - odds::VoidResult)) {
    bool Large = maybe(Feature::Large, Theme.Large);
    C.Result = Large || R.chance(Theme.Lifelike) ? record(0) : slot();
    if (Large && C.Result.Is == Kind::Struct)
      C.Result.Members.insert(C.Result.Members.begin(),
                              {scalarType(Scalar::LongLong), Role::Array,
                               R.pick(odds::LargeWords)});
  }
  if (P.Allowed.has(Feature::Arguments))
    arguments(C);
  scenario(C);
  return C;
}

} // namespace abismith::model
