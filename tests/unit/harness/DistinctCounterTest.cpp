#include "harness/campaign/DistinctCounter.h"

#include <gtest/gtest.h>

#include <random>

static uint64_t countTwice(size_t Capacity, int Distinct) {
  abismith::DistinctCounter Counter(Capacity);
  uint64_t Total = 0;
  for (int Round = 0; Round < 2; ++Round) {
    std::mt19937_64 Hashes(1); // NOLINT(bugprone-random-generator-seed)
    for (int I = 0; I < Distinct; ++I)
      Total += Counter.add(Hashes());
  }
  return Total;
}

TEST(DistinctCounter, IsExactWithinItsCapacity) {
  EXPECT_EQ(countTwice(5000, 5000), 5000U);
}

TEST(DistinctCounter, IsCloseBeyondIt) {
  EXPECT_NEAR(countTwice(5000, 200'000), 200'000, 8000);
}
