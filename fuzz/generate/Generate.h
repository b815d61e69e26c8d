// The typed generator.
#pragma once

#include "fuzz/generate/Policy.h"

namespace abismith {

/// Case number Index of a seed: a pure function. Neighbouring indices share
/// types. P must have passed checkPolicy.
Case generate(uint64_t Seed, uint64_t Index, const Policy &P);

/// A small case that has F and little else, to probe a compiler with. There is
/// none when the target lacks F, or when it needs a feature that P forbids.
std::optional<Case> exampleOf(Feature F, const Policy &P);

} // namespace abismith
