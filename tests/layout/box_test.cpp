#include "layout/box.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "layout/points.hpp"

namespace brickfield::test {
namespace {

template <class Law>
void for_each_pair(const Law& law) {
  for (const Seed seed : seeds("Box", 2000)) {
    Random random(seed);
    const int axes = 1 + random.below(4);
    const Box a = draw_box(random, axes, 2);
    const Box b = draw_box(random, axes, 2);
    SCOPED_TRACE(to_string(a) + " and " + to_string(b));
    law(a, b);
    if (testing::Test::HasFailure()) return;
  }
}

TEST(Box, VolumeCountsItsPoints) {
  for_each_pair([](const Box& a, const Box&) {
    EXPECT_EQ(a.volume(), std::ssize(points_of(a)));
    EXPECT_EQ(a.empty(), points_of(a).empty());
  });
  EXPECT_EQ((Box{{3, 3}, {1, 1}}.volume()), 0);
}

TEST(Box, AnIntersectionHoldsThePointsOfBoth) {
  for_each_pair([](const Box& a, const Box& b) {
    const Points both = common(points_of(a), points_of(b));
    EXPECT_EQ(points_of(intersect(a, b)), both);
    EXPECT_EQ(overlap(a, b), !both.empty());
  });
}

TEST(Box, ADifferenceHoldsEachRemainingPointOnce) {
  for_each_pair([](const Box& a, const Box& b) {
    Points rest;
    std::ranges::set_difference(points_of(a), points_of(b), std::back_inserter(rest));
    EXPECT_EQ(points_of(subtract(a, b)), rest);
  });
}

TEST(Box, AnEnclosureEndsAtTheOutermostPoints) {
  for_each_pair([](const Box& a, const Box& b) {
    if (a.empty() || b.empty()) return;
    const Points points = points_of(std::vector{a, b});
    const Box bounds = enclose(a, b);
    for (int axis = 0; axis < a.axes(); ++axis) {
      const auto [least, most] = std::ranges::minmax(points, {}, [&](const Indices& point) { return point[axis]; });
      EXPECT_EQ(bounds.lower[axis], least[axis]);
      EXPECT_EQ(bounds.upper[axis], most[axis] + 1);
    }
  });
}

TEST(Box, ANewOriginMovesEachPoint) {
  for_each_pair([](const Box& a, const Box& b) {
    Points moved = points_of(a);
    for (Indices& point : moved) {
      for (int axis = 0; axis < a.axes(); ++axis) point[axis] -= b.lower[axis];
    }
    EXPECT_EQ(points_of(a.relative_to(b.lower)), moved);
  });
}

TEST(Box, AGridCoversItsArrayEvenlyAndInOrder) {
  for (const auto& [shape, counts] :
       {std::pair<Indices, Indices>{{1024}, {53}}, {{7, 5}, {3, 2}}, {{2, 9, 4}, {5, 1, 4}}, {{0, 3}, {2, 2}}}) {
    std::vector<Box> shares;
    for (Index i = 0; i < product(counts); ++i) {
      const Box& share = shares.emplace_back(grid_box(shape, counts, i));
      for (int axis = 0; axis < share.axes(); ++axis) {
        EXPECT_LT(std::abs(share.extent(axis) * counts[axis] - shape[axis]), counts[axis]);
      }
    }
    EXPECT_EQ(points_of(shares), points_of(Box::of(shape)));
    std::erase_if(shares, [](const Box& share) { return share.empty(); });
    EXPECT_TRUE(std::ranges::is_sorted(shares));
  }
}

TEST(Box, LargeExtentsDoNotOverflow) {
  constexpr Index huge = Index{1} << 56;
  EXPECT_EQ(grid_box({huge}, {65'536}, 65'535), (Box{{huge - huge / 65'536}, {huge}}));
  EXPECT_EQ(ceil_div(std::numeric_limits<Index>::max(), 2), Index{1} << 62);
  EXPECT_EQ(tile_count({huge / 8 + 1, 7}, {2, 4}), 2 * (huge / 16 + 1));
}

}  // namespace
}  // namespace brickfield::test
