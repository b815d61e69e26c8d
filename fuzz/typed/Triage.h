// From failing cases to one reduced finding for each cause.
#pragma once

#include "fuzz/case/Features.h"
#include "fuzz/explore/Explorer.h"
#include "oracle/judge/Judge.h"

namespace abismith {

struct Suspect {
  Case Failing;
  Verdict Seen;
};

/// How typed cases reach a subject.
struct Route {
  const char *Generator;
  llvm::Expected<BatchVerdict> (*Judge)(const Setup &, llvm::ArrayRef<Case>,
                                        Depth);
  /// Gives the finding its source.
  void (*Reproduce)(const Setup &, const Suspect &, Finding &);
  /// Tries that source, and explains the failure if it can.
  llvm::Error (*Confirm)(const Setup &, const Suspect &, Finding &);
  /// Reduction may drop these features but not bring them in, since they would
  /// lead it to another fault.
  FeatureSet NeverGained;
};

/// As C or C++ source.
extern const Route SourceRoute;

/// Sends a finding for each cause among \p Suspects that is not one of
/// `Work.Causes`.
///
/// A case is put down to a known cause or to a rule only if it passes without
/// each of the features that those name. Otherwise what still fails is reduced,
/// so a known bug never hides another in the same case.
llvm::Error triage(const ExplorerOptions &Options, const Assignment &Work,
                   std::vector<Suspect> Suspects, Messenger Send,
                   const Route &Via = SourceRoute);

} // namespace abismith
