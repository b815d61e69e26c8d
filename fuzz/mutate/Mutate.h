// Structure-aware mutation. Every result is valid and admitted by the policy,
// whether or not the inputs were.
#pragma once

#include "fuzz/generate/Policy.h"
#include "fuzz/generate/Random.h"

namespace abismith {

Case mutate(const Case &C, Random &R, const Policy &P);

/// A with a type, a callee or a call site of B.
Case crossover(const Case &A, const Case &B, Random &R, const Policy &P);

} // namespace abismith
