#include "device/dealing.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <map>

#include "support/random.hpp"

namespace brickfield::test {
namespace {

using Seen = std::vector<std::vector<std::string>>;

/// The sum of the squares of the loads, which is least when they are most even.
int crowding(const Seen& seen, const std::vector<int>& choices) {
  std::map<std::string, int> loads;
  int sum = 0;
  for (std::size_t rank = 0; rank < seen.size(); ++rank) sum += 2 * loads[seen[rank].at(choices.at(rank))]++ + 1;
  return sum;
}

/// Tries every choice for the ranks that have none yet.
int least_crowding(const Seen& seen, std::vector<int> choices = {}) {
  if (choices.size() == seen.size()) return crowding(seen, choices);
  int least = std::numeric_limits<int>::max();
  for (choices.push_back(0); choices.back() < std::ssize(seen[choices.size() - 1]); ++choices.back()) {
    least = std::min(least, least_crowding(seen, choices));
  }
  return least;
}

TEST(Dealing, GoesRoundWhenAllSeeTheSame) {
  EXPECT_EQ(deal_gpus(Seen(2, {"c", "a", "b"})), (std::vector{0, 1}));
  EXPECT_EQ(deal_gpus(Seen(7, {"c", "a", "b"})), (std::vector{0, 1, 2, 0, 1, 2, 0}));
}

TEST(Dealing, LeavesEachRankTheOnlyOneThatItSees) {
  EXPECT_EQ(deal_gpus({{"a"}, {"b"}, {"c"}, {"a"}}), (std::vector{0, 0, 0, 0}));
}

TEST(Dealing, SharesOutEachGroupOfGpus) {
  EXPECT_EQ(deal_gpus({{"a", "b"}, {"c", "d"}, {"a", "b"}, {"c", "d"}}), (std::vector{0, 0, 1, 1}));
}

TEST(Dealing, MovesRanksToMakeWay) { EXPECT_EQ(deal_gpus({{"a", "b"}, {"b", "c"}, {"a"}}), (std::vector{1, 1, 0})); }

TEST(Dealing, IsAsEvenAsAnyChoice) {
  for (const Seed seed : seeds("Dealing", 500)) {
    Random random(seed);
    Seen seen(random.between(1, 7));
    for (std::vector<std::string>& own : seen) {
      own = {"a", "b", "c", "d"};
      random.shuffle(own);
      own.resize(random.between(1, 3));
    }
    EXPECT_EQ(crowding(seen, deal_gpus(seen)), least_crowding(seen)) << how_to_repeat(seed);
  }
}

}  // namespace
}  // namespace brickfield::test
