#include "layout/box_index.hpp"

#include <gtest/gtest.h>

#include "layout/points.hpp"

namespace brickfield::test {
namespace {

TEST(BoxIndex, FindsTheBoxesThatShareAPoint) {
  for (const Seed seed : seeds("BoxIndex", 300)) {
    SCOPED_TRACE(how_to_repeat(seed));
    Random random(seed);
    const int axes = 1 + random.below(3);
    const auto reach = random.pick<Index>({0, 4, 12});
    std::vector<Box> boxes(random.pick<int>({0, 1, 2, 3, 17, 100}));
    for (Box& box : boxes) box = draw_box(random, axes, reach);
    const BoxIndex index(boxes);

    for (int query = 0; query < 10; ++query) {
      const Box box = draw_box(random, axes, reach);
      const Points points = points_of(box);
      std::vector<int> expected;
      for (int i = 0; i < std::ssize(boxes); ++i) {
        if (!common(points_of(boxes[i]), points).empty()) expected.push_back(i);
      }
      ASSERT_EQ(index.find(box), expected);
    }
  }
}

/// Counts how often the index looks at it.
struct CountedBounds {
  struct Counted {
    Indices values;
    mutable Index reads = 0;

    const Index& operator[](int axis) const {
      ++reads;
      return values[axis];
    }
  };
  Counted lower;
  Counted upper;
};

TEST(BoxIndex, LooksAtFewOfManyBoxes) {
  std::vector<Box> pencils(16'384);
  for (Index i = 0; i < std::ssize(pencils); ++i) pencils[i] = grid_box({1024, 1024, 1024}, {1, 128, 128}, i);
  Random(1).shuffle(pencils);
  const CountedBounds query{{{0, 300, 700}}, {{1024, 308, 708}}};
  int found = 0;
  BoxIndex(pencils).each(query, [&](int) { ++found; });
  EXPECT_EQ(found, 4);
  EXPECT_LT(query.lower.reads, 1000);
}

}  // namespace
}  // namespace brickfield::test
