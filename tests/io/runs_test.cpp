#include "io/runs.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace brickfield::io {
namespace {

using Runs = std::vector<Run>;

Runs runs_of(const Indices& shape, Order order, const Brick& brick, Index longest = 1000) {
  Runs runs;
  for_each_run(shape, order, brick, longest, [&](const Run& run) { runs.push_back(run); });
  return runs;
}

TEST(ForEachRun, ASlabInTheFilesOrderIsOneRun) {
  EXPECT_EQ(runs_of({4, 3, 2}, Order::c, {.lower = {1, 0, 0}, .upper = {3, 3, 2}, .strides = {6, 2, 1}}),
            (Runs{{6, 0, 12}}));
  EXPECT_EQ(runs_of({2, 3, 4}, Order::fortran, {.lower = {0, 0, 1}, .upper = {2, 3, 3}, .strides = {1, 2, 6}}),
            (Runs{{6, 0, 12}}));
}

TEST(ForEachRun, TheStrideOfAnAxisOfLengthOneDoesNotMatter) {
  EXPECT_EQ(runs_of({3, 1}, Order::c, {.lower = {0, 0}, .upper = {3, 1}, .strides = {1, 7}}), (Runs{{0, 0, 3}}));
}

TEST(ForEachRun, CroppingAndPaddingEndARun) {
  EXPECT_EQ(runs_of({2, 3}, Order::c, {.lower = {0, 0}, .upper = {2, 2}, .strides = {2, 1}}),
            (Runs{{0, 0, 2}, {3, 2, 2}}));
  EXPECT_EQ(runs_of({2, 3}, Order::c, {.lower = {0, 0}, .upper = {4, 5}, .strides = {5, 1}}),
            (Runs{{0, 0, 3}, {3, 5, 3}}));
}

TEST(ForEachRun, LongRunsAreSplit) {
  EXPECT_EQ(runs_of({9}, Order::c, {.lower = {2}, .upper = {9}, .strides = {1}}, 4), (Runs{{2, 0, 4}, {6, 4, 3}}));
}

}  // namespace
}  // namespace brickfield::io
