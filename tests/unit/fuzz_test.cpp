// The promises of the fuzz targets, as seeded property tests.
#include <gtest/gtest.h>

#include <random>

#include "fuzz/targets.h"

namespace accel {
namespace {

string mutated(const FuzzTarget& target, std::mt19937& random) {
  const auto any_seed = [&] { return target.seeds[random() % target.seeds.size()]; };
  string input = any_seed();
  for (auto edits = random() % 5; edits > 0; --edits) {
    const string donor = any_seed();
    const string piece = random() % 8 == 0 ? string(1, static_cast<char>(random()))
                                           : donor.substr(random() % donor.size(), random() % 6);
    const size_t at = random() % (input.size() + 1);
    input.replace(at, random() % 6, piece);
  }
  return input;
}

TEST(Properties, HoldForMutatedSeeds) {
  for (const FuzzTarget& target : fuzz_targets()) {
    for (const string& seed : target.seeds) EXPECT_NO_THROW(target.run(seed)) << target.name << ": " << seed;
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
      const string input = mutated(target, random);
      EXPECT_NO_THROW(target.run(input)) << target.name << ": " << input;
    }
  }
}

}  // namespace
}  // namespace accel
