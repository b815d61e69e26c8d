// The typed generator's cases, through the oracle.
#pragma once

#include "fuzz/case/Case.h"
#include "fuzz/case/Features.h"
#include "fuzz/generate/Policy.h"
#include "oracle/judge/Judge.h"

namespace abismith {

/// Judges cases of any dialects, in as few batches as they allow.
llvm::Expected<BatchVerdict> judgeCases(const Setup &S,
                                        llvm::ArrayRef<Case> Cases);

/// Does once what each job of a campaign would otherwise repeat.
void prepareToJudge(const Setup &S, const Policy &P);

/// The positions of the cases that \p Classifier is not seen to classify as
/// clang does. No code is generated.
llvm::Expected<std::vector<unsigned>> screenCases(const Setup &S,
                                                  const Target &Classifier,
                                                  llvm::ArrayRef<Case> Cases);

/// The optional features, of those that \p P allows, that a side of \p S
/// refuses.
llvm::Expected<FeatureSet> probeFeatures(const Setup &S, const Policy &P);

/// The policy that `--profile`, `--only` and `--without` ask for.
llvm::Expected<Policy> makePolicy(const llvm::Triple &Target, Profile Kind,
                                  llvm::ArrayRef<std::string> Only,
                                  llvm::ArrayRef<std::string> Without);

std::vector<std::string> featureNames(const FeatureSet &Features);
/// Nothing, if one of the names is not a feature's.
std::optional<FeatureSet> featuresNamed(llvm::ArrayRef<std::string> Names);

} // namespace abismith
