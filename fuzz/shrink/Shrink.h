// The steps of reduction. Whoever calls them judges the candidates.
#pragma once

#include "fuzz/case/Features.h"

namespace abismith {

/// Valid cases that are strictly simpler than C, boldest first. Repeating the
/// step on any of them always ends. A candidate may be of another dialect.
std::vector<Case> shrink(const Case &C);

/// The nearest valid case that lacks F.
std::optional<Case> without(const Case &C, Feature F);

} // namespace abismith
