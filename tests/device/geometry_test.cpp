#include "brickfield/geometry.hpp"

#include <gtest/gtest.h>

#include "api/harness/refusals.hpp"
#include "support/random.hpp"

namespace brickfield::test {
namespace {

constexpr Index two_to(int power) { return Index{1} << power; }
constexpr Index most = LaunchLimits::unlimited;

constexpr LaunchLimits nvidia{{two_to(31) - 1, 65'535, 65'535}, {1024, 1024, 64}, 1024, most};
constexpr LaunchLimits amd{{two_to(31) - 1, 65'536, 65'536}, {1024, 1024, 1024}, 1024, two_to(32) - 1};
constexpr LaunchLimits boundless{{most, most, most}, {most, most, most}, most, most};

TEST(Cover, RoundsUpInOneTwoAndThreeDimensions) {
  EXPECT_EQ(cover({1000}, {256}), (Geometry{{4, 1, 1}, {256, 1, 1}}));
  EXPECT_EQ(cover({1024}, {256}).grid, Dim3{4});
  EXPECT_EQ(cover({1920, 1080}, {16, 16}), (Geometry{{120, 68, 1}, {16, 16, 1}}));
  EXPECT_EQ(cover({9, 16, 17}, {8, 4, 2}), (Geometry{{2, 4, 9}, {8, 4, 2}}));
}

TEST(Cover, GivesTheSmallestGridThatCovers) {
  for (const Seed seed : seeds("Cover", 1000)) {
    Random random(seed);
    const auto draw = [&](int bits) { return random.between(1, two_to(random.below(bits))); };
    const Dim3 items{draw(61), draw(61), draw(61)};
    const Dim3 block{draw(20), draw(20), draw(20)};
    const Dim3 grid = cover(items, block, boundless).grid;
    for (const auto axis : {&Dim3::x, &Dim3::y, &Dim3::z}) {
      EXPECT_GE(grid.*axis * block.*axis, items.*axis) << how_to_repeat(seed);
      EXPECT_LT((grid.*axis - 1) * block.*axis, items.*axis) << how_to_repeat(seed);
    }
  }
}

TEST(Cover, CountsIn64Bits) {
  EXPECT_EQ(cover({two_to(32) - 1}, {256}, nvidia).grid, Dim3{two_to(24)});
  EXPECT_EQ(cover({two_to(40) + 1}, {1024}, nvidia).grid, Dim3{two_to(30) + 1});
  EXPECT_EQ(cover({most}, {7}, boundless).grid, Dim3{most / 7});
  expect_local_refusal("cover", {"36028797018963968", "2147483647"}, [] { cover({most}, {256}, nvidia); });
}

TEST(Cover, GivesOneBlockForNoItems) {
  EXPECT_EQ(cover({0}, {256}).grid, Dim3{1});
  EXPECT_EQ(cover({100, 0}, {16, 16}).grid, (Dim3{7, 1}));
}

TEST(Cover, RefusesEmptyBlocksAndNegativeCounts) {
  expect_local_refusal("cover", {"block of 0 x 1 x 1", "x must"}, [] { cover({100}, {0}); });
  expect_local_refusal("cover", {"block of 4 x 4 x -1", "z must"}, [] { cover({8, 8, 8}, {4, 4, -1}); });
  expect_local_refusal("cover", {"8 x -2 x 1", "y is negative"}, [] { cover({8, -2}, {4, 4}); });
}

TEST(Cover, KeepsToEachVendorsGrid) {
  const Dim3 tall{16, 1'048'576};
  expect_local_refusal("cover", {"1 x 65536 x 1", "y must", "65535"}, [&] { cover(tall, {16, 16}, nvidia); });
  EXPECT_EQ(cover(tall, {16, 16}, amd).grid, (Dim3{1, 65'536}));
  EXPECT_EQ(cover({16, 1'048'560}, {16, 16}, nvidia).grid, (Dim3{1, 65'535}));
  expect_local_refusal("cover", {"z must", "65536"}, [] { cover({1, 1, 65'537}, {}, amd); });

  // The last block would reach thread 2^32.
  expect_local_refusal("cover", {"4294967295 threads"}, [] { cover({two_to(32) - 1}, {256}, amd); });
  EXPECT_EQ(cover({two_to(32) - 1}, {255}, amd).grid, Dim3{16'843'009});
}

TEST(CheckLaunch, TakesEachLimitAndRefusesOneMore) {
  const auto expect_limit = [](Geometry geometry, Dim3 Geometry::*part, Index Dim3::*axis) {
    EXPECT_NO_THROW(check_launch(geometry, nvidia));
    const Index limit = (geometry.*part.*axis)++;
    expect_local_refusal("check_launch", {std::to_string(limit)}, [&] { check_launch(geometry, nvidia); });
    geometry.*part.*axis = 0;
    expect_local_refusal("check_launch", {"from 1"}, [&] { check_launch(geometry, nvidia); });
  };
  for (const auto axis : {&Dim3::x, &Dim3::y, &Dim3::z}) {
    Geometry largest{.grid = nvidia.grid};
    largest.block.*axis = nvidia.block.*axis;
    expect_limit(largest, &Geometry::grid, axis);
    expect_limit(largest, &Geometry::block, axis);
  }
}

TEST(CheckLaunch, CountsTheThreadsOfABlock) {
  EXPECT_NO_THROW(check_launch({.block = {16, 8, 8}}));
  expect_local_refusal("check_launch", {"41 x 5 x 5", "1024 threads"}, [] { check_launch({.block = {41, 5, 5}}); });
  expect_local_refusal("check_launch", {"threads"}, [] {
    check_launch({.block = {two_to(32), two_to(32)}}, boundless);
  });
}

TEST(CheckLaunch, ByDefaultRefusesWhatEitherVendorDoes) {
  expect_local_refusal("check_launch", {"65535"}, [] { check_launch({.grid = {1, 65'536}}); });
  expect_local_refusal("check_launch", {"64"}, [] { check_launch({.block = {1, 1, 65}}); });
  expect_local_refusal("check_launch", {"4294967295"}, [] { check_launch({{two_to(24)}, {256}}); });
}

}  // namespace
}  // namespace brickfield::test
