// Feedback from the cases themselves: which pairs of features have met.
#pragma once

#include "fuzz/case/Features.h"

#include <array>

namespace abismith {

class Coverage {
public:
  /// How many pairs of \p Features have not met yet.
  unsigned novelty(const FeatureSet &Features) const {
    unsigned Count = 0;
    for (Feature F : Features.list())
      Count += (Features - Met[unsigned(F)]).size();
    return Count;
  }

  /// Returns whether anything was new.
  bool add(const FeatureSet &Features) {
    unsigned New = novelty(Features);
    for (Feature F : Features.list())
      Met[unsigned(F)] |= Features;
    OrderedPairs += New;
    return New != 0;
  }

  uint64_t pairs() const { return OrderedPairs / 2; }

private:
  std::array<FeatureSet, FeatureCount> Met;
  uint64_t OrderedPairs = 0;
};

} // namespace abismith
