// Named properties of a case. They select cases, steer a campaign and name the
// cause of a finding.
#pragma once

#include "fuzz/case/Case.h"

#include <bitset>
#include <optional>
#include <vector>

namespace abismith {

enum class Feature : uint16_t {
#define FEATURE(Id, Name, Traits, Help) Id,
#include "fuzz/case/Features.def"
};

constexpr unsigned FeatureCount = 0
#define FEATURE(Id, Name, Traits, Help) +1 // NOLINT(bugprone-macro-parentheses)
#include "fuzz/case/Features.def"
    ;

class FeatureSet {
public:
  FeatureSet() = default;
  FeatureSet(std::initializer_list<Feature> Members) {
    for (Feature F : Members)
      add(F);
  }
  static FeatureSet all() { return ~FeatureSet(); }

  bool has(Feature F) const { return Bits[unsigned(F)]; }
  bool hasAll(const FeatureSet &Other) const { return (Other - *this).empty(); }
  bool hasAny(const FeatureSet &Other) const {
    return !(Other & *this).empty();
  }
  bool empty() const { return Bits.none(); }
  unsigned size() const { return Bits.count(); }
  void add(Feature F, bool If = true) {
    if (If)
      Bits.set(unsigned(F));
  }
  void remove(Feature F) { Bits.reset(unsigned(F)); }
  /// The members, in the table's order.
  std::vector<Feature> list() const;

  FeatureSet operator~() const { return FeatureSet(~Bits); }
  FeatureSet operator|(const FeatureSet &O) const {
    return FeatureSet(Bits | O.Bits);
  }
  FeatureSet operator&(const FeatureSet &O) const {
    return FeatureSet(Bits & O.Bits);
  }
  FeatureSet operator-(const FeatureSet &O) const { return *this & ~O; }
  FeatureSet &operator|=(const FeatureSet &O) { return *this = *this | O; }
  bool operator==(const FeatureSet &) const = default;

private:
  explicit FeatureSet(std::bitset<FeatureCount> Bits) : Bits(Bits) {}
  std::bitset<FeatureCount> Bits;
};

llvm::StringRef nameOf(Feature F);
llvm::StringRef helpOf(Feature F);
std::optional<Feature> featureNamed(llvm::StringRef Name);
/// Whether a compiler may lack it, so that it is worth probing.
bool isOptional(Feature F);

/// The feature that a choice of the model stands for. None stands for nothing.
Feature featureOf(model::Scalar S);
Feature featureOf(model::Call Choice);
Feature featureOf(model::Source Choice);
Feature featureOf(model::Body Choice);
Feature featureOf(model::Destination Choice);
std::optional<Feature> featureOf(model::Relay Choice);
std::optional<Feature> featureOf(model::Exit Choice);
std::optional<Feature> featureOf(model::Alias Choice);

FeatureSet featuresOf(const Case &C);

/// The features of a fully shrunk case that name the cause of its failure: a
/// subset of featuresOf(C), without the incidental ones.
FeatureSet causeFeatures(const Case &C);

} // namespace abismith
