#include "fuzz/shrink/Shrink.h"

#include "fuzz/case/Normalise.h"
#include "fuzz/shrink/Edits.h"

#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace abismith {
using namespace model;

std::vector<Case> shrink(const Case &C) {
  uint64_t Limit = complexityOf(C);
  std::vector<Case> Found;
  std::vector<std::pair<uint64_t, size_t>> Order;
  DenseSet<uint64_t> Seen;
  editCase(C, [&](Case Edited) {
    if (Edited == C)
      return;
    normalise(Edited);
    uint64_t Complexity = complexityOf(Edited);
    // The top bit is dropped because DenseSet reserves two keys.
    if (Complexity >= Limit || !Seen.insert(caseHash(Edited) >> 1).second)
      return;
    Order.emplace_back(Complexity, Found.size());
    Found.push_back(std::move(Edited));
  });
  sort(Order);
  std::vector<Case> Sorted;
  Sorted.reserve(Found.size());
  for (auto [Complexity, Index] : Order)
    Sorted.push_back(std::move(Found[Index]));
  return Sorted;
}

std::optional<Case> without(const Case &C, Feature F) {
  FeatureSet Had = featuresOf(C);
  if (!Had.has(F))
    return C;
  std::vector<Case> Candidates = shrink(C);
  if (F == Feature::C) {
    Candidates.push_back(C);
    Candidates.back().Lang = Dialect::CXX17;
    normalise(Candidates.back());
  }

  // Of those that lose the fewest other features, the last is the largest.
  const Case *Nearest = nullptr;
  unsigned FewestLost = FeatureCount;
  for (const Case &Candidate : Candidates) {
    FeatureSet Lost = Had - featuresOf(Candidate);
    if (Lost.has(F) && Lost.size() <= FewestLost) {
      FewestLost = Lost.size();
      Nearest = &Candidate;
    }
  }
  if (Nearest)
    return *Nearest;
  return Candidates.empty() ? std::nullopt : without(Candidates.front(), F);
}

} // namespace abismith
