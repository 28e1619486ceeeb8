// The planner alone, on more ranks and more data than can be simulated.
#include <gtest/gtest.h>

#include <algorithm>

#include "api/harness/note.hpp"
#include "plan/harness/audit.hpp"
#include "support/addressing.hpp"

namespace brickfield::test {
namespace {

/// The most bytes that one pass of the schedule loads.
Index largest_pass(const Schedule& schedule) {
  Index bytes = 0;
  for (const Pass* pass : schedule.passes()) bytes = std::max(bytes, pass->source.bytes());
  return bytes;
}

/// The squarest grid of so many ranks on two of three axes.
Indices pencil_counts(int ranks, int first, int second) {
  Indices counts(3, 1);
  for (int rows = 1; rows * rows <= ranks; ++rows) {
    if (ranks % rows == 0) counts[first] = rows;
  }
  counts[second] = ranks / counts[first];
  return counts;
}

TEST(ManyRanks, EveryCountUpTo300) {
  const Indices shape{354, 448, 352};
  for (int ranks = 1; ranks <= 300; ++ranks) {
    Indices slab_counts{1, 1, 1};
    slab_counts[1 + ranks % 2] = ranks;
    for (const Indices& counts : {slab_counts, pencil_counts(ranks, 1, 2)}) {
      const Note note(std::to_string(ranks) + " ranks in a grid of " + to_string(counts));
      const Tiling input = grid(shape, counts);
      FftCase fft{.input = input, .type = ranks % 3 == 0 ? f64 : c128, .axes = {{1, 2}}};
      if (ranks % 3 == 1) fft.output = input;
      const PlannedFft planned({fft, nodes_of(ranks, 2)}, {0, std::min(1, ranks - 1), ranks - 1});
      ASSERT_NO_THROW(audit(planned));
      for (const auto& [rank, schedule] : planned.legs[0].schedules) {
        EXPECT_LE(largest_pass(schedule), 3 * volume(shape) * size_of(fft.type) / ranks) << "The load is uneven.";
      }
    }
  }
}

TEST(ManyRanks, OneRankOf65536) {
  constexpr int rank = 43'210;
  const Indices shape{4096, 4096, 4096};
  const PlannedFft planned({{.input = grid(shape, {256, 256, 1})}, nodes_of(65'536, 128)}, {rank});
  ASSERT_NO_THROW(audit(planned));
  for (const Leg& leg : planned.legs) {
    const Schedule& schedule = leg.schedules.at(rank);
    EXPECT_EQ(schedule.exchanges, 2);
    EXPECT_LE(largest_pass(schedule), 2 * volume(shape) * size_of(c128) / 65'536);
  }
}

}  // namespace
}  // namespace brickfield::test
