// The rules that make the parts of a case. What they make still has to be
// normalised, and checked against the policy.
#pragma once

#include "fuzz/generate/Odds.h"
#include "fuzz/generate/Policy.h"

namespace abismith::model {

/// One case's worth of choices: a theme, a dialect, a palette and spices.
class Grammar {
public:
  Grammar(Random &R, const Policy &P);

  Case wholeCase();

  /// The type of an argument or a result.
  Type slot();
  Type leaf();
  Member member(unsigned Depth, bool InUnion = false);
  /// Adds attributes and special members to a record.
  void decorate(Type &Record);
  /// Chooses the call, the body and the destination, and fits the types to
  /// them.
  void scenario(Case &C);

private:
  void offer(llvm::ArrayRef<odds::Spice> Spices, unsigned Scale);
  bool use(Feature Spice);
  /// A chance that is high if F is required, and none if it is forbidden.
  bool maybe(Feature F, unsigned Percent);
  unsigned weightOf(std::optional<Feature> F, unsigned Usual) const;
  /// Any enumerator that the policy allows but the first, which is the default.
  template <typename E> E unusual();
  /// Unusual with the given percentage of the theme's Scenario.
  template <typename E> E choose(unsigned Percent);

  Scalar anyScalar(bool Floating = false);
  Scalar scalar();
  Type record(unsigned Depth);
  Type words();
  /// A record that competes for the registers that \p Element takes.
  Type homogeneous(Type Element);
  Type large();
  void bases(Type &Derived, unsigned Depth);
  void span(Type &Union);
  /// Normalises T and returns its size.
  unsigned measure(Type &T) const;
  void shape(Member &M, bool InUnion);
  void specialMembers(ClassParts &Parts);
  void lifelike(ClassParts &Parts);
  void crowd(Case &C);
  void arguments(Case &C);
  void pair(Case &C);
  void fit(Case &C);

  Random &R;
  const Policy &P;
  odds::Theme Theme;
  Dialect Lang = Dialect::C;
  llvm::SmallVector<Scalar, 4> Palette;
  /// For each spice on offer, how often it is used.
  std::array<uint8_t, FeatureCount> Offers = {};
};

} // namespace abismith::model
