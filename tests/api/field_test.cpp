#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "api/harness/checked_plan.hpp"
#include "api/harness/world.hpp"
#include "support/text.hpp"

namespace brickfield::test {
namespace {

Brick filled(const Brick& brick) {
  return Field(brick.shape(), {brick}, Team::self(), {.origin = brick.lower}).bricks().front();
}

/// Where share `part` of `parts` begins: the first `extent % parts` are one longer than the others.
Index share_start(Index extent, Index part, Index parts) {
  return part * (extent / parts) + std::min(part, extent % parts);
}

TEST(Brick, IsPackedInCOrderByDefault) {
  const Brick brick = filled({.lower = {2, -3, 0}, .upper = {6, 2, 7}});
  EXPECT_EQ(text(brick), text(Brick{{2, -3, 0}, {6, 2, 7}, {35, 7, 1}, 0, {0, 0, 0}, {0, 0, 0}, host}));
  EXPECT_EQ(brick.shape(), (Indices{4, 5, 7}));
  EXPECT_EQ(brick.size(), 140);
  EXPECT_EQ(brick.buffer_size(), 140);
  EXPECT_EQ(brick.position({3, -1, 4}), 53);
}

TEST(Brick, StoresItsGhostsAroundIt) {
  const Brick brick = filled({.lower = {0, 10}, .upper = {4, 15}, .ghosts_lower = {1, 2}, .ghosts_upper = {3, 1}});
  EXPECT_EQ(brick.strides, (Indices{8, 1}));
  EXPECT_EQ(brick.position({0, 10}), 10);
  EXPECT_EQ(brick.size(), 20);
  EXPECT_EQ(brick.buffer_size(), 64);
}

TEST(Brick, StartsAtItsLowestAddressUnderNegativeStrides) {
  const Brick brick = filled({.lower = {0, 0}, .upper = {4, 5}, .strides = {-10, 2}, .ghosts_upper = {1, 0}});
  EXPECT_EQ(brick.position({0, 0}), 40);
  EXPECT_EQ(brick.position({3, 4}), 18);
  EXPECT_EQ(brick.buffer_size(), 49);
}

TEST(Brick, KeepsAGivenOffset) {
  const Brick brick = filled({.lower = {5}, .upper = {9}, .strides = {3}, .offset = 100});
  EXPECT_EQ(brick.position({6}), 103);
  EXPECT_EQ(brick.buffer_size(), 110);
}

TEST(Brick, NeedsNoBufferWhenEmpty) {
  const Brick empty{.lower = {2, 0}, .upper = {2, 5}, .ghosts_lower = {1, 1}, .ghosts_upper = {1, 1}};
  const Field field({4, 5}, {empty, {.lower = {0, 0}, .upper = {4, 5}}});
  EXPECT_EQ(field.bricks().front().size(), 0);
  EXPECT_EQ(field.bricks().front().buffer_size(), 0);
}

TEST(Field, KeepsWhatItWasGiven) {
  const std::vector<Brick> bricks{{.lower = {1}, .upper = {5}}, {.lower = {-3}, .upper = {2}}};
  const Field field({8}, bricks, world(), {.origin = {-3}, .replicas = true});
  EXPECT_EQ(field.shape(), Indices{8});
  EXPECT_EQ(field.origin(), Indices{-3});
  EXPECT_TRUE(field.has_replicas());
  EXPECT_TRUE(field.team() == world());
  ASSERT_EQ(field.bricks().size(), 2U);
  EXPECT_EQ(field.bricks()[0].lower, Indices{1});
  EXPECT_EQ(field.bricks()[1].lower, Indices{-3});
}

TEST(Field, WholeIsOneBrickOnRankZero) {
  const Field field = Field::whole({6, 5}, world());
  EXPECT_EQ(field.origin(), (Indices{0, 0}));
  EXPECT_FALSE(field.has_replicas());
  EXPECT_EQ(field.bricks().size(), world().rank() == 0 ? 1U : 0U);
  for (const Brick& brick : field.bricks()) EXPECT_EQ(brick.upper, (Indices{6, 5}));
}

TEST(Field, SlabsGiveTheFirstRanksOnePlaneMore) {
  for (const Index planes : {1, 3, 11, 1024}) {
    const Field field = Field::slabs({4, planes, 2}, world(), 1);
    ASSERT_EQ(field.bricks().size(), 1U);
    EXPECT_EQ(field.bricks()[0].lower, (Indices{0, share_start(planes, world().rank(), world().size()), 0}));
    EXPECT_EQ(field.bricks()[0].upper, (Indices{4, share_start(planes, world().rank() + 1, world().size()), 2}));
  }
}

TEST(Field, PencilsFollowTheGridInCOrder) {
  for (int rows = 1; rows <= world().size(); ++rows) {
    if (world().size() % rows != 0) continue;
    const int columns = world().size() / rows;
    const int row = world().rank() / columns;
    const int column = world().rank() % columns;
    const Field field = Field::pencils({11, 4, 13}, world(), {2, 0}, {rows, columns});
    ASSERT_EQ(field.bricks().size(), 1U);
    EXPECT_EQ(field.bricks()[0].lower, (Indices{share_start(11, column, columns), 0, share_start(13, row, rows)}));
    EXPECT_EQ(field.bricks()[0].upper,
              (Indices{share_start(11, column + 1, columns), 4, share_start(13, row + 1, rows)}));
  }
}

TEST(Field, PencilsTakeTheSquarestGridByDefault) {
  std::set<Index> rows;
  std::set<Index> columns;
  for (const std::vector<Brick>& own : tiling_of(Field::pencils({600, 600, 2}, world())).bricks) {
    rows.insert(own.at(0).lower[0]);
    columns.insert(own.at(0).lower[1]);
  }
  std::size_t shorter_side = 1;
  for (int side = 1; side * side <= world().size(); ++side) {
    if (world().size() % side == 0) shorter_side = side;
  }
  EXPECT_EQ(std::min(rows.size(), columns.size()), shorter_side);
}

TEST(Field, StorageGivesGhostsAndAnOrigin) {
  const Field field = Field::slabs({Index{3} * world().size(), 5}, world(), 0, {.ghosts = {1, 2}, .origin = {-4, 7}});
  const Index lowest = -4 + 3 * world().rank();
  EXPECT_EQ(field.origin(), (Indices{-4, 7}));
  EXPECT_EQ(text(field.bricks().at(0)), text(Brick{{lowest, 7}, {lowest + 3, 12}, {9, 1}, 11, {1, 2}, {1, 2}, host}));
}

}  // namespace
}  // namespace brickfield::test
