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

void Grammar::crowd(Case &C) {
  unsigned Roll = R.below(100), Count = R.pick(odds::CrowdSizes);
  if (Roll < odds::CrowdOfIntegers)
    C.Arguments.resize(Count, {scalarType(Scalar::Long)});
  else if (Roll < odds::CrowdOfIntegers + odds::CrowdOfDoubles)
    C.Arguments.resize(Count + 1, {scalarType(Scalar::Double)});
  else
    C.Arguments.resize(Count / 2, {slot()});
  if (!C.Result.isVoid() && maybe(Feature::Large, odds::LargeBeforeCrowd))
    C.Result = large();
}

Type Grammar::homogeneous(Type Element) {
  if (Element == scalarType(Scalar::Double) && R.chance(odds::OtherFloat))
    Element.Element = anyScalar(/*Floating=*/true);
  return structOf({{Element, Role::Array, R.between(2, 4)}});
}

void Grammar::arguments(Case &C) {
  std::vector<Argument> &Args = C.Arguments;
  if (R.chance(Theme.Crowded))
    crowd(C);
  size_t Crowd = Args.size();
  for (unsigned Left =
           R.between(C.Result.isVoid() || Crowd, Theme.MaxArguments);
       Left--;) {
    const Type &Earlier = Args.size() > Crowd ? Args.back().Ty : C.Result;
    if (Crowd && Args.size() == Crowd && R.chance(odds::WordsAfterCrowd))
      Args.push_back(
          {R.chance(odds::LikeTheCrowd) ? homogeneous(Args[0].Ty) : words()});
    else if (!Earlier.isVoid() && R.chance(odds::RepeatedType))
      Args.push_back({Earlier});
    else
      Args.push_back({slot()});
  }
  if (R.chance(odds::Sentinel))
    Args.push_back({scalarType(scalar())});
  if (!Args.empty() && use(Feature::Variadic))
    (Crowd && R.chance(odds::ExtraAfterCrowd) ? Args[Crowd] : R.oneOf(Args))
        .Extra = true;
}

static bool hasLiveTail(Destination Into) {
  return is_contained({Destination::Base, Destination::Delegate,
                       Destination::Overlap, Destination::AssignedBase},
                      Into);
}

/// Many a choice can only go wrong in the company of certain others, which
/// independent draws would seldom bring together.
void Grammar::pair(Case &C) {
  auto IsOdd = [&](Type &T) {
    unsigned Size = T.isRecord() ? measure(T) : 1;
    return Size < 16 && !isPowerOf2_32(Size);
  };
  // A slot that is the destination shows only if it is written early.
  bool Abandons =
      C.Callee.Leaves == Exit::Throw || C.Callee.Leaves == Exit::LongJump;
  if ((Abandons || C.Via == Call::Weak) &&
      maybe(Feature::IntoAssigned, odds::Paired)) {
    C.Callee.Makes = Body::Named;
    C.Caller.Into = Destination::Assigned;
    C.Caller.Seen = Abandons ? Alias::None : unusual<Alias>();
  }
  if (C.Caller.Into == Destination::OutOfRange &&
      maybe(Feature::BodyNamed, odds::Paired))
    C.Callee.Makes = Body::Named;
  // An argument in memory that is not copied shows if the callee changes it.
  if (C.Callee.Scribble && maybe(Feature::SourceVariable, odds::Paired))
    C.Arguments.insert(C.Arguments.begin(), {large(), Source::Variable});
  // Zeroing is what writes to tail padding.
  if (hasLiveTail(C.Caller.Into) && maybe(Feature::BodyZeroed, odds::Paired))
    C.Callee.Makes = Body::Zeroed;
  // A load or store that is too wide needs something behind the object.
  if (IsOdd(C.Result) && maybe(Feature::IntoAssignedMember, odds::Paired))
    C.Caller.Into = Lang == Dialect::C
                        ? R.oneOf(std::array{Destination::AssignedMember,
                                             Destination::AssignedElement})
                        : Destination::Placement;
  for (Argument &A : C.Arguments) {
    if (IsOdd(A.Ty) && maybe(Feature::SourceGuarded, odds::Paired))
      A.From = Source::Guarded;
    if (isNarrow(A.Ty) && maybe(Feature::SourceDirty, odds::Paired))
      A.From = Source::Dirty;
  }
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
  if (hasLiveTail(Into)) {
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
  for (Argument &A : C.Arguments)
    A.From = choose<Source>(odds::OtherSource);
  if (Scaled(Feature::Pure, odds::Pure))
    C.Promise = R.oneOf(std::array{Purity::Pure, Purity::Const});
  C.TargetAVX = Offers[unsigned(Feature::Vector)] && use(Feature::TargetAVX);
  C.Tabled = maybe(Feature::Tabled, odds::Tabled);
  pair(C);
  fit(C);
}

Case Grammar::wholeCase() {
  Case C{.Target = P.Target, .Lang = Lang};
  if (maybe(Feature::Returns, 100 - odds::VoidResult))
    C.Result = maybe(Feature::Large, Theme.Large) ? large()
               : R.chance(Theme.Lifelike)         ? record(0)
                                                  : slot();
  if (P.Allowed.has(Feature::Arguments))
    arguments(C);
  scenario(C);
  return C;
}

} // namespace abismith::model
