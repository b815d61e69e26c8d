// How typed cases reach a subject.
#pragma once

#include "fuzz/case/Features.h"
#include "fuzz/findings/Finding.h"
#include "oracle/judge/Judge.h"

namespace abismith {

/// A case that failed or was refused, and how.
struct Suspect {
  Case Failing;
  Verdict Seen;
};

struct Route {
  const char *Generator;
  llvm::Expected<BatchVerdict> (*Judge)(const Setup &, llvm::ArrayRef<Case>);
  /// Gives the finding its source.
  void (*Reproduce)(const Setup &, const Suspect &, Finding &);
  /// Tries that source, and explains the failure if it can.
  llvm::Error (*Confirm)(const Setup &, const Suspect &, Finding &);
  /// Reduction may drop these features but not bring them in, since they would
  /// lead it to another fault.
  FeatureSet NeverGained;

  llvm::Expected<Verdict> judgeAlone(const Setup &S, const Case &C) const;
  /// A finding for \p S as it stands, named after the features of \p Core.
  Finding describe(const Setup &Sides, const Suspect &S,
                   const Case &Core) const;
};

/// As C or C++ source.
extern const Route SourceRoute;

} // namespace abismith
