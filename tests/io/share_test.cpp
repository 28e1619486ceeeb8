#include "io/share.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "io/runs.hpp"

namespace brickfield::io {
namespace {

std::vector<Run> runs_of(const Indices& shape, Order order, int rank, int ranks) {
  std::vector<Run> runs;
  for_each_run(shape, order, share_of(shape, order, rank, ranks), INT64_MAX,
               [&](const Run& run) { runs.push_back(run); });
  return runs;
}

Index elements_in(const Indices& shape) {
  Index count = 1;
  for (const Index extent : shape) count *= extent;
  return count;
}

TEST(Share, BricksArePackedAndTileTheFile) {
  for (const Indices& shape :
       {Indices{1}, Indices{7, 5}, Indices{1, 1, 90000}, Indices{2, 3, 50001}, Indices{3, 700, 2, 99}}) {
    for (const Order order : {Order::c, Order::fortran}) {
      for (const int ranks : {1, 2, 5, 12, 64}) {
        std::vector<io::Run> all;
        for (int rank = 0; rank < ranks; ++rank) {
          Index filled = 0;
          for (const io::Run& run : runs_of(shape, order, rank, ranks)) {
            ASSERT_EQ(run.in_buffer, filled);
            filled += run.length;
            all.push_back(run);
          }
        }
        std::ranges::sort(all, {}, &io::Run::in_file);
        Index covered = 0;
        for (const io::Run& run : all) {
          ASSERT_EQ(run.in_file, covered) << to_tuple(shape) << " on " << ranks;
          covered += run.length;
        }
        EXPECT_EQ(covered, elements_in(shape));
      }
    }
  }
}

TEST(Share, ALongSlowestAxisGivesOneRunEach) {
  for (const Order order : {Order::c, Order::fortran}) {
    for (const int ranks : {2, 5, 12}) EXPECT_EQ(runs_of({257, 300, 257}, order, 1, ranks).size(), 1);
  }
}

TEST(Share, AShortSlowestAxisIsStillBalancedInLongRuns) {
  for (const Indices& shape : {Indices{1, 2048, 2048}, Indices{3, 1000, 1000}, Indices{2, 3, 1000000}}) {
    for (const int ranks : {2, 5, 16}) {
      const Brick largest = share_of(shape, Order::c, 0, ranks);
      EXPECT_LE(elements_in(largest.upper) * ranks, elements_in(shape) * 5 / 4) << to_tuple(shape) << " on " << ranks;
      EXPECT_LE(runs_of(shape, Order::c, 0, ranks).size(), 6);
    }
  }
}

TEST(Share, BalanceIsNotBoughtWithTinyRuns) {
  Indices shape(12, 3);
  shape.back() = 2;
  EXPECT_EQ(runs_of(shape, Order::c, 0, 2).size(), 1);
}

}  // namespace
}  // namespace brickfield::io
