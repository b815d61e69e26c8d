// Random choices that are the same with every standard library.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>

namespace abismith {

template <typename T> struct Weighted {
  T Value;
  unsigned Weight;
};

/// SplitMix64. Each stream of a seed is independent of the others.
class Random {
public:
  explicit Random(uint64_t Seed, uint64_t Stream = 0)
      : State(mix(mix(Seed) + Stream)) {}

  uint64_t next() { return mix(State += 0x9e3779b97f4a7c15); }
  /// A number in [0, Limit).
  unsigned below(unsigned Limit) { return (next() >> 32) * Limit >> 32; }
  /// A number in [Low, High].
  unsigned between(unsigned Low, unsigned High) {
    return Low + below(High - Low + 1);
  }
  bool chance(unsigned Percent) { return below(100) < Percent; }

  template <typename Range> decltype(auto) oneOf(Range &&Choices) {
    return *(std::begin(Choices) + below(std::size(Choices)));
  }

  /// Picks from a range of Weighted, whose weights are not all zero.
  template <typename Range> auto pick(const Range &Choices) {
    unsigned Total = 0;
    for (const auto &Choice : Choices)
      Total += Choice.Weight;
    auto Choice = std::begin(Choices);
    for (unsigned At = below(Total); At >= Choice->Weight; ++Choice)
      At -= Choice->Weight;
    return Choice->Value;
  }

private:
  static uint64_t mix(uint64_t X) {
    X = (X ^ X >> 30) * 0xbf58476d1ce4e5b9;
    X = (X ^ X >> 27) * 0x94d049bb133111eb;
    return X ^ X >> 31;
  }
  uint64_t State;
};

} // namespace abismith
