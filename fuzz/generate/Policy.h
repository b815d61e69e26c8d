// What the generator may make. Odds.h says how often.
#pragma once

#include "fuzz/case/Features.h"

namespace abismith {

enum class Profile : uint8_t { All, Plain };

struct Policy {
  Profile Kind = Profile::All;
  Arch Target = Arch::X86_64;
  /// No case has a feature outside this set.
  FeatureSet Allowed = FeatureSet::all();
  /// Unless this is empty, every case has at least one of these.
  FeatureSet Required;

  bool admits(const Case &C) const;
};

/// Refuses, with an InputError, a triple that the generator has no facts for.
llvm::Expected<Arch> archOfTriple(llvm::StringRef Triple);

/// Refuses, with an InputError, a policy that leaves no case to generate.
llvm::Error checkPolicy(const Policy &P);

} // namespace abismith
