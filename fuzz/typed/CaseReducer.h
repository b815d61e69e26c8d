// Reduction of a typed case.
#pragma once

#include "fuzz/typed/Route.h"

#include "llvm/ADT/DenseSet.h"

namespace abismith {

/// Reduces one failure, in one or more stages.
class CaseReducer {
public:
  /// Which cases a stage may go through.
  using Bounds = llvm::function_ref<bool(const Case &)>;

  /// \p Needs are features that the failure is known to need, and that stay. If
  /// there are \p Kinds, it stays one of those.
  CaseReducer(const Setup &Sides, const Route &Via, FeatureSet Needs = {},
              llvm::ArrayRef<FailureKind> Kinds = {})
      : Sides(Sides), Via(Via), Needs(Needs), Kinds(Kinds) {}

  /// The smallest case that fails as \p S does, with the verdict of all
  /// pairings at all levels, unless another level has a different failure.
  llvm::Expected<Suspect> reduce(const Suspect &S, Bounds MayVisit);

  /// Another compiler's signature may differ in a way that \p S does not feel,
  /// as when an empty argument is the last. Looks for a case like it that then
  /// gets a wrong value.
  llvm::Expected<std::optional<Suspect>> provoke(const Suspect &S) const;

  /// An object that was moved shows best through a pointer into itself. Gives
  /// the classes of \p S one, if it then fails in that way.
  llvm::Expected<Suspect> illustrate(const Suspect &S) const;

private:
  bool failsAsWanted(const Verdict &Original, const Verdict &V) const;
  std::vector<Case> simplerThan(const Case &C, Bounds MayVisit) const;
  llvm::Expected<Suspect> descend(const Setup &With, Suspect S,
                                  Bounds MayVisit);

  const Setup &Sides;
  const Route &Via;
  FeatureSet Needs;
  llvm::ArrayRef<FailureKind> Kinds;
  /// The result of the last stage.
  std::optional<Case> Settled;
  /// The cases that did not fail alike, so that none is judged twice.
  llvm::DenseSet<uint64_t> Passed;
};

} // namespace abismith
