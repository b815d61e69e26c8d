// Counts distinct signatures in bounded memory.
#pragma once

#include "llvm/ADT/DenseSet.h"

namespace abismith {

/// Exact up to its capacity. Past that it watches half as many of the hashes
/// and counts each twice, and so on, which is unbiased.
class DistinctCounter {
public:
  explicit DistinctCounter(size_t Capacity = 1 << 20) : Capacity(Capacity) {}

  /// How much \p Hash adds to the count: 0 if it was seen before.
  uint64_t add(uint64_t Hash) {
    // DenseSet reserves the highest values.
    Hash >>= 1;
    if (Hash % Stride != 0 || !Seen.insert(Hash).second)
      return 0;
    uint64_t Weight = Stride;
    if (Seen.size() > Capacity) {
      Stride *= 2;
      llvm::DenseSet<uint64_t> Kept;
      for (uint64_t Each : Seen)
        if (Each % Stride == 0)
          Kept.insert(Each);
      Seen = std::move(Kept);
    }
    return Weight;
  }

private:
  size_t Capacity;
  uint64_t Stride = 1;
  llvm::DenseSet<uint64_t> Seen;
};

} // namespace abismith
