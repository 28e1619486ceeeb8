// Layouts that other libraries get wrong: thin axes, idle ranks, uneven shares, odd distances and unusual strides.
#include <gtest/gtest.h>

#include "api/harness/note.hpp"
#include "api/harness/on_device.hpp"
#include "api/harness/transforms.hpp"
#include "support/addressing.hpp"

namespace brickfield::test {
namespace {

class AwkwardLayout : public OnDevice {
 protected:
  /// Slabs on the first axis with these strides.
  static Field strided(const Indices& shape, const Indices& strides) {
    const Brick slab = slabs(shape).bricks().front();
    return {shape, {{.lower = slab.lower, .upper = slab.upper, .strides = strides, .device = GetParam()}}, world()};
  }

  /// One brick on the last rank.
  static Field lone(const Indices& shape, const Indices& strides) {
    const Brick brick{.lower = Indices(shape.size()), .upper = shape, .strides = strides, .device = GetParam()};
    return {shape, std::vector<Brick>(on_last_rank() ? 1 : 0, brick), world()};
  }
};

TEST_P(AwkwardLayout, ThinAxesAndIdleRanks) {
  for (const Indices& shape : std::vector<Indices>{{2, 2, 3}, {98, 1}, {20, 20, 1}, {6, 5, 4}, {1, 1}}) {
    const Field pencils = Field::pencils(shape, world(), {0, 1}, {0, 0}, {.device = GetParam()});
    const Field last_axis_cut = slabs(shape, static_cast<int>(shape.size()) - 1);
    for (const Type type : {f64, c64}) {
      expect_right({.input = slabs(shape), .type = type});
      expect_right({.input = pencils, .type = type, .in_place = true});
    }
    expect_right({.input = last_axis_cut, .output = pencils, .type = c128});
  }
}

TEST_P(AwkwardLayout, ThirtyTwoBlocksDealtUnevenly) {
  std::vector<Brick> blocks;
  for (Index block = world().rank(); block < 32; block += world().size()) {
    const Indices lower{block / 8 * 16, block / 2 % 4 * 16, block % 2 * 32};
    blocks.push_back({.lower = lower, .upper = {lower[0] + 16, lower[1] + 16, lower[2] + 32}, .device = GetParam()});
  }
  const Field field({64, 64, 64}, blocks, world());
  expect_right({.input = field, .output = field, .type = c128});
}

TEST_P(AwkwardLayout, FiftyThreeUnevenShares) {
  std::vector<Brick> shares;
  for (Index share = world().rank(); share < 53; share += world().size()) {
    shares.push_back({.lower = {1024 * share / 53, 0}, .upper = {1024 * (share + 1) / 53, 6}, .device = GetParam()});
  }
  expect_right({.input = Field({1024, 6}, shares, world()), .type = f64});
}

TEST_P(AwkwardLayout, AnOddDistanceBetweenRealRows) {
  const Field rows = strided({150, 20}, {51, 1});
  expect_right_in_each_precision({.input = rows, .output = strided({150, 11}, {13, 1}), .type = f64, .axes = {{1}}});
  expect_right({.input = rows, .type = f32, .axes = {{1}}, .in_place = true});
}

TEST_P(AwkwardLayout, PaddedRealRowsInPlace) {
  for (const Index length : {30, 31}) {
    expect_right_in_each_precision({.input = strided({12, 10, length}, {320, 32, 1}),
                                    .output = slabs({12, 10, 16}),
                                    .type = f64,
                                    .in_place = true});
  }
}

TEST_P(AwkwardLayout, InPlaceBetweenBricksOfDifferentShapes) {
  expect_right({.input = slabs({24, 35, 6}, 0), .output = slabs({24, 35, 6}, 1), .type = c128, .in_place = true});
  expect_right({.input = slabs({24, 35, 6}, 2), .output = slabs({24, 35, 4}, 0), .type = f32, .in_place = true});
  expect_right({.input = lone({96, 80}, {80, 1}),
                .output = lone({96, 80}, {1, 96}),
                .type = c128,
                .axes = {{1}},
                .in_place = true});
}

TEST_P(AwkwardLayout, FortranOrder) {
  expect_right({.input = lone({10, 9, 8}, {1, 10, 90}),
                .output = lone({6, 9, 8}, {1, 6, 54}),
                .type = f64,
                .axes = {{2, 1, 0}}});
}

TEST_P(AwkwardLayout, ALongFortranAxisBesideAShortRealOne) {
  expect_right_in_each_precision({.input = lone({4096, 2, 3, 2}, {1, 4096, 8192, 24'576}),
                                  .output = lone({4096, 2, 2, 2}, {8, 4, 2, 1}),
                                  .type = f64,
                                  .axes = {{0, 2}}});
}

TEST_P(AwkwardLayout, InterleavedStridesThatNeverCollide) {
  expect_right({.input = lone({2, 3}, {3, 2}), .output = lone({2, 3}, {3, 2}), .type = c128});
  expect_right({.input = lone({5, 7}, {-7, 5}), .output = lone({5, 7}, {7, -5}), .type = c64, .in_place = true});
  expect_right({.input = lone({1, 6}, {0, 1}), .output = lone({1, 4}, {0, 1}), .type = f64});
}

TEST_P(AwkwardLayout, FortyAxesThatCannotBeMerged) {
  Indices shape(max_axes, 1);
  for (int axis = 0; axis < max_axes; axis += 3) shape[axis] = 2;
  const Indices c_order = packed_strides(shape);  // The shape is a palindrome, so their reverse is Fortran order.
  const Field reversed = lone(shape, {c_order.rbegin(), c_order.rend()});
  expect_right({.input = slabs(shape), .output = reversed, .type = c128});
  expect_right({.input = slabs(shape), .output = reversed, .type = c64, .axes = {{18}}});
}

TEST_P(AwkwardLayout, AnInputThatRepeatsOneRow) {
  const Indices shape{14, 10};
  const CheckedPlan plan({.input = strided(shape, {0, 1}), .output = slabs(shape, 1), .type = c128});
  Sample sample = plan.sample(Direction::forward);
  for (std::size_t i = 10; i < sample.source.size(); ++i) sample.source[i] = sample.source[i % 10];
  sample.expected = dft(sample.source, shape, {0, 1}, Direction::forward);
  plan.check(Direction::forward, sample);
}

TEST_P(AwkwardLayout, ASecondRunOnTheSameSourceGivesTheSameBits) {
  for (const Type type : {f64, c64}) {
    const CheckedPlan plan({.input = slabs({18, 17, 22}), .type = type});
    for (const Direction direction : both_directions) {
      const Note note(std::string(name_of(type)) + (direction == Direction::forward ? " forward" : " backward"));
      const Sample sample = plan.sample(direction);
      Trial trial = plan.prepare(direction, sample.source);
      plan.run(direction, trial);
      const Trial first = trial;
      plan.run(direction, trial);
      plan.judge(direction, trial, sample.expected);
      EXPECT_TRUE(trial.same_result(first));
    }
  }
}

INSTANTIATE_ON_CPU_AND_GPU(AwkwardLayout);

}  // namespace
}  // namespace brickfield::test
