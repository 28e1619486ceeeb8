#include "layout/strides.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "layout/points.hpp"

namespace brickfield::test {
namespace {

Index distance(const Indices& steps, const Indices& strides) {
  return std::inner_product(steps.begin(), steps.end(), strides.begin(), Index{0});
}

std::set<Index> addresses_of(const Indices& extents, const Indices& strides) {
  std::set<Index> addresses;
  for (const Indices& point : points_of(Box::of(extents))) addresses.insert(distance(point, strides));
  return addresses;
}

TEST(FindAlias, AgreesWithListingAllAddresses) {
  for (const Seed seed : seeds("FindAlias", 10'000)) {
    Random random(seed);
    const Indices extents = draw_box(random, 1 + random.below(4), 0).upper;
    const auto largest = random.pick<Index>({3, 12, 60});
    Indices strides(extents.size());
    for (Index& stride : strides) stride = random.between(-largest, largest);
    SCOPED_TRACE("extents " + to_string(extents) + ", strides " + to_string(strides));

    const std::optional<Indices> steps = find_alias(extents, strides);
    ASSERT_EQ(steps.has_value(), std::ssize(addresses_of(extents, strides)) < product(extents));
    if (!steps) continue;
    ASSERT_NE(*steps, Indices(extents.size()));
    ASSERT_EQ(distance(*steps, strides), 0);
    for (std::size_t a = 0; a < extents.size(); ++a) ASSERT_LT(std::abs((*steps)[a]), extents[a]);
  }
}

TEST(FindAlias, SettlesLargeArraysWithOrdinaryStrides) {
  constexpr Index n = Index{1} << 18;
  EXPECT_EQ(find_alias({n, n, n}, {1, -n * n, n}), std::nullopt);
  EXPECT_EQ(find_alias({n, n}, {n - 1, 1}), (Indices{1, 1 - n}));
  const Indices twos(max_axes, 2);
  EXPECT_EQ(find_alias(twos, packed_strides(twos, c_order(max_axes))), std::nullopt);
}

TEST(PackedStrides, LeaveNoGapsAndHaveTheOrderAskedFor) {
  for (const Seed seed : seeds("PackedStrides", 200)) {
    SCOPED_TRACE(how_to_repeat(seed));
    Random random(seed);
    Indices extents(1 + random.below(4));
    for (Index& extent : extents) extent = random.between(2, 5);
    const std::vector<int> order = random.permutation(extents.size());
    Indices strides = packed_strides(extents, order, 8);

    const std::set<Index> addresses = addresses_of(extents, strides);
    ASSERT_EQ(std::ssize(addresses), product(extents));
    ASSERT_EQ(*addresses.rbegin(), 8 * (product(extents) - 1));
    strides[random.below(strides.size())] *= -1;
    ASSERT_EQ(memory_order(extents, strides), order);
  }
}

TEST(MemoryOrder, PutsAxesOfOnePointFirst) {
  EXPECT_EQ(memory_order({4, 1, 3, 1}, {1, 1, 4, 99}), (std::vector{1, 3, 2, 0}));
}

}  // namespace
}  // namespace brickfield::test
