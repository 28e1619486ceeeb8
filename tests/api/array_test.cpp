#include <gtest/gtest.h>

#include <cstdint>
#include <numeric>

#include "api/harness/checked_plan.hpp"
#include "api/harness/on_device.hpp"
#include "api/harness/refusals.hpp"

namespace brickfield::test {
namespace {

class Arrays : public OnDevice {
 protected:
  /// On each rank: 3 elements with 2 ghosts, an empty brick, and 4 elements 2 apart.
  static Field three_bricks() {
    const Index first = Index{7} * world().rank();
    return {{Index{7} * world().size()},
            {{.lower = {first}, .upper = {first + 3}, .ghosts_lower = {2}, .device = GetParam()},
             {.lower = {first}, .upper = {first}, .device = GetParam()},
             {.lower = {first + 3}, .upper = {first + 7}, .strides = {2}, .device = GetParam()}},
            world()};
  }
};

std::vector<double> contents(const Array& array, std::size_t brick) {
  std::vector<double> values(array.bytes(brick) / sizeof(double), -1);
  array.read(brick, values.data());
  return values;
}

TEST_P(Arrays, HaveAnAlignedBufferForEachBrick) {
  const Array array(three_bricks(), c64);
  EXPECT_TRUE(array.type() == c64);
  EXPECT_EQ((Indices{array.bytes(0), array.bytes(1), array.bytes(2)}), (Indices{40, 0, 56}));
  ASSERT_EQ(array.buffers().size(), 3U);
  for (std::size_t brick = 0; brick < 3; ++brick) {
    EXPECT_TRUE(array.buffers()[brick] == array.data(brick));
    EXPECT_EQ(array.data(brick) == nullptr, brick == 1);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(array.data(brick)) % 64, 0U);
  }
}

TEST_P(Arrays, StartAsZerosAndKeepWhatIsWritten) {
  for (int reuse = 0; reuse < 3; ++reuse) {
    Array array(three_bricks(), f64);
    EXPECT_EQ(contents(array, 2), std::vector<double>(7));
    std::vector<double> values(7);
    std::iota(values.begin(), values.end(), world().rank() + 1);
    array.write(2, values.data());

    const Array moved = std::move(array);
    EXPECT_EQ(contents(moved, 0), std::vector<double>(5));
    EXPECT_EQ(contents(moved, 2), values);
  }
}

TEST_P(Arrays, CarryATransform) {
  const Field grid = Field::pencils({20, 18, 15}, world(), {0, 1}, {0, 0}, {.device = GetParam(), .ghosts = {1, 0, 2}});
  const CheckedPlan checked({.input = grid, .type = f64});
  const Plan& plan = checked.plan();
  // Several ranks get a new cut, which has host memory in place of pinned.
  const Device chosen = world().size() > 1 && GetParam() == pinned ? host : GetParam();
  for (const Brick& brick : plan.output().bricks()) EXPECT_EQ(to_string(brick.device), to_string(chosen));

  for (const Direction direction : both_directions) {
    const bool forward = direction == Direction::forward;
    const Sample sample = checked.sample(direction);
    Trial trial = checked.prepare(direction, sample.source);
    Array source = forward ? Array(grid, f64) : Array(plan.output(), c128);
    Array target = forward ? Array(plan.output(), c128) : Array(grid, f64);
    for (std::size_t k = 0; k < source.buffers().size(); ++k) source.write(k, trial.sources()[k]);
    for (std::size_t k = 0; k < target.buffers().size(); ++k) target.write(k, trial.targets()[k]);
    if (forward) {
      plan.forward(source, target);
    } else {
      plan.backward(source, target);
    }
    for (std::size_t k = 0; k < source.buffers().size(); ++k) source.read(k, trial.sources()[k]);
    for (std::size_t k = 0; k < target.buffers().size(); ++k) target.read(k, trial.targets()[k]);
    checked.judge(direction, trial, sample.expected);
  }
}

TEST_P(Arrays, PutTheImaginaryPlaneAfterTheRealOne) {
  const Field planes = Field::whole({4}, Team::self(), {.device = GetParam(), .ghosts = {1}, .planar = true});
  Array signal(planes, c128);
  const Array spectrum(planes, c128);
  ASSERT_EQ(signal.buffers().size(), 2U);
  EXPECT_EQ(signal.buffers()[0], signal.data());
  EXPECT_EQ(signal.buffers()[1], static_cast<double*>(signal.data()) + 6);
  EXPECT_EQ(Array(planes, f64).buffers().size(), 1U);

  signal.write(0, std::vector<double>{9, 0, 1, 0, 0, 9, 9, 2, 0, 0, 0, 9}.data());
  Fft{.input = planes, .output = planes}.commit().forward(signal, spectrum);
  EXPECT_EQ(contents(spectrum, 0), (std::vector<double>{0, 1, 0, -1, 0, 0, 0, 2, 1, 2, 3, 0}));
}

TEST_P(Arrays, RefuseABrickThatIsNotThere) {
  const Array array(three_bricks(), f32);
  expect_local_refusal("Array", {"5"}, [&] { array.data(5); });
  expect_local_refusal("Array", {"5"}, [&] { array.bytes(5); });
}

TEST_P(Arrays, FailOnAllRanksIfOneLacksTheMemory) {
  const Index first = Index{2} * world().rank();
  const Index stride = on_last_rank() ? Index{1} << 50 : 1;
  const Field field({Index{2} * world().size()},
                    {{.lower = {first}, .upper = {first + 2}, .strides = {stride}, .device = GetParam()}}, world());
  expect_refusal("Array", {last_rank_name()}, [&] { const Array array(field, f64); });
}

INSTANTIATE_TEST_SUITE_P(Cpu, Arrays, testing::Values(host));
INSTANTIATE_TEST_SUITE_P(Gpu, Arrays, testing::Values(pinned, gpu()));

}  // namespace
}  // namespace brickfield::test
