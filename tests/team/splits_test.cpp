// Splits, triplets and translation, and the splits that are refused.
#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <numeric>

#include "api/harness/refusals.hpp"
#include "api/harness/transforms.hpp"
#include "api/harness/world.hpp"
#include "team/harness/model.hpp"

namespace brickfield::test {
namespace {

std::vector<int> all_ranks() {
  std::vector<int> ranks(world().size());
  std::iota(ranks.begin(), ranks.end(), 0);
  return ranks;
}

TEST(Splits, OfTheWorldMatchLists) {
  for_each_seed(40, [](Seed seed) {
    expect_splits_to_match_lists(world(), all_ranks(), seed);
    return true;
  });
}

TEST(Splits, OfOneProcessMatchLists) {
  for_each_seed(5, [](Seed seed) {
    expect_splits_to_match_lists(Team::self(), {world().rank()}, seed);
    return true;
  });
}

TEST(Splits, TheSharedTeamIsThisNode) {
  const Team node = Team::shared();
  EXPECT_TRUE(node == Team::shared());
  EXPECT_TRUE(node.parent() == world());
  EXPECT_EQ(node.world_ranks(), all_ranks());
  EXPECT_EQ(node.all_gather(world().rank()), all_ranks());
  EXPECT_FALSE(node.in_parent() || node.in_world());
}

TEST(Splits, AChildKeepsItsParent) {
  const Team child = world().split_strided(last_rank(), -1, world().size()).split(0);
  EXPECT_EQ(child.parent().all_gather(last_rank() - world().rank()), all_ranks());
  EXPECT_TRUE(child.parent().parent() == world());
}

TEST(Splits, OfTheInvalidTeamAreInvalid) {
  const Team none = Team::invalid();
  const auto [row, column] = none.split_2d(2);
  for (const Team& team : {none.split_strided(0, 1, 1), row, column, none.split(0), none.split_shared()}) {
    EXPECT_TRUE(team == none);
  }
}

TEST(Splits, TheInvalidTeamRefusesOtherCollectiveCalls) {
  const Team none = Team::invalid();
  expect_local_refusal("Team", {"invalid"}, [&] { none.barrier(); });
  expect_local_refusal("Team", {"invalid"}, [&] { none.all_gather(1); });
  expect_local_refusal("Team", {"invalid"}, [&] { none.agree([] {}); });
  expect_local_refusal("Team", {"invalid"}, [&] { Symmetric(none, 8); });
  EXPECT_THROW(Field({4}, {Brick{.lower = {0}, .upper = {4}}}, none), Error);
  EXPECT_THROW(Field::whole({4, 4}, none), Error);
  EXPECT_THROW(Field::slabs({4, 4}, none), Error);
  EXPECT_THROW(Field::pencils({4, 4}, none), Error);
}

TEST(Splits, ARankBeyondTheTeamHasNoTranslation) {
  SKIP_ON_ONE_RANK();
  const Team half = world().split_strided(0, 1, world().size() / 2);
  EXPECT_EQ(half.translate(last_rank(), world()), std::nullopt);
  EXPECT_EQ(world().translate(last_rank(), half), std::nullopt);
  EXPECT_EQ(half.translate(0, world()), half.is_valid() ? std::optional(0) : std::nullopt);
}

TEST(Splits, NegativeAndZeroStridesTranslate) {
  const Team reversed = world().split_strided(last_rank(), -1, world().size());
  const Team last = world().split_strided(last_rank(), 0, 1);
  EXPECT_EQ(last.is_valid(), on_last_rank());
  for (const int rank : all_ranks()) {
    EXPECT_EQ(reversed.translate(rank, world()), last_rank() - rank);
    EXPECT_EQ(world().translate(rank, reversed), last_rank() - rank);
    EXPECT_EQ(reversed.translate(rank, last), on_last_rank() && rank == 0 ? std::optional(0) : std::nullopt);
  }
}

void expect_split_or_refusal(const Team& parent, int start, int stride, int size) {
  SCOPED_TRACE(testing::Message() << "start " << start << ", stride " << stride << ", size " << size);
  std::vector<int> members(std::max(size, 0));
  for (int i = 0; i < size; ++i) members[i] = start + i * stride;
  const auto is_fit = [&](int rank) {
    return rank >= 0 && rank < parent.size() && std::ranges::count(members, rank) == 1;
  };
  if (size > 0 && std::ranges::all_of(members, is_fit)) {
    const Team child = parent.split_strided(start, stride, size);
    if (std::ranges::count(members, parent.rank()) == 0) members.clear();
    EXPECT_EQ(child.is_valid() ? child.all_gather(parent.rank()) : std::vector<int>{}, members);
    return;
  }
  const std::string message = expect_local_refusal(
      "Team::split_strided",
      {"start " + std::to_string(start), "stride " + std::to_string(stride), "size " + std::to_string(size)},
      [&] { parent.split_strided(start, stride, size); });
  EXPECT_EQ(parent.all_gather_bytes(message).front(), message);
}

TEST(Splits, EverySmallTripletIsJudgedByTheParentAndNotTheWorld) {
  const int ranks = std::min(4, (world().size() + 1) / 2);
  const Team parent = world().split_strided(0, 1, ranks);
  for (int start = -1; parent.is_valid() && start <= ranks; ++start) {
    for (int stride = -ranks; stride <= ranks; ++stride) {
      for (int size = -1; size <= ranks + 1; ++size) expect_split_or_refusal(parent, start, stride, size);
    }
  }
}

TEST(Splits, HugeTripletsDoNotWrapRound) {
  for (const Triplet& bad : std::vector<Triplet>{{0, INT_MIN, 3},
                                                 {0, 1 << 16, (1 << 16) + 1},
                                                 {0, INT_MAX, INT_MAX},
                                                 {INT_MAX, 1, 2},
                                                 {INT_MIN, INT_MIN, 2},
                                                 {0, 0, INT_MAX},
                                                 {0, 1, INT_MIN}}) {
    expect_refusal("Team::split_strided", {}, [&] { world().split_strided(bad.start, bad.stride, bad.size); });
  }
}

TEST(Splits, RowsNeedAPositiveLength) {
  for (const int width : {0, -1, INT_MIN}) {
    expect_refusal("Team::split_2d", {std::to_string(width)}, [&] { world().split_2d(width); });
  }
}

TEST(Splits, RanksThatDisagreeAllGetOneError) {
  SKIP_ON_ONE_RANK();
  const int odd = on_last_rank() ? 1 : 0;
  const std::string call = "Team::split_strided";
  expect_refusal(call, {"start", last_rank_name()}, [&] { world().split_strided(odd, 1, 1); });
  expect_refusal(call, {"stride", last_rank_name()}, [&] { world().split_strided(0, odd, 1); });
  expect_refusal(call, {"size", last_rank_name()}, [&] { world().split_strided(0, 1, 1 + odd); });
  expect_refusal(call, {"size", last_rank_name()}, [&] { world().split_strided(0, 1, 1 - odd); });
  expect_refusal("Team::split_2d", {"x_range", last_rank_name()}, [&] { world().split_2d(1 - odd); });
  EXPECT_EQ(world().split(0).all_gather(world().rank()), all_ranks());
}

}  // namespace
}  // namespace brickfield::test
