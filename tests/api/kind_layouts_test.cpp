// Kinds on the layouts of a team, and the axis that a solver needs whole.
#include <gtest/gtest.h>

#include "api/harness/on_device.hpp"
#include "api/harness/transforms.hpp"

namespace brickfield::test {
namespace {

class KindLayouts : public OnDevice {
 protected:
  /// Eight octants, dealt to the ranks in turn.
  static Field octants(const Indices& shape) {
    std::vector<Brick> bricks;
    for (int octant = world().rank(); octant < 8; octant += world().size()) {
      Brick& brick = bricks.emplace_back(Brick{.lower = {0, 0, 0}, .upper = shape, .device = GetParam()});
      for (int axis = 0; axis < 3; ++axis)
        ((octant >> axis) % 2 == 0 ? brick.upper : brick.lower)[axis] = shape[axis] / 2;
    }
    return {shape, bricks, world()};
  }

  /// Also expects the work of a solver along the axis to be shared by all ranks.
  static void expect_kept_whole(const Field& input, int axis) {
    std::vector kinds{Kind::dct2, Kind::dft, Kind::dft};
    kinds[axis] = Kind::whole;
    const CheckedPlan checked({.input = input, .type = f64, .kinds = kinds});
    checked.check();
    Index own = 0;
    for (const Brick& brick : checked.plan().output().bricks()) {
      own += brick.size();
      EXPECT_TRUE(brick.size() == 0 || brick.shape()[axis] == input.shape()[axis]) << "axis " << axis;
    }
    EXPECT_GT(own, 0) << "axis " << axis;
  }
};

TEST_P(KindLayouts, AChosenOutputKeepsAnAxisOfPencilsWhole) {
  for (const int axis : {0, 1, 2}) expect_kept_whole(pencils({15, 28, 26}), axis);
}

TEST_P(KindLayouts, AChosenOutputKeepsAnAxisOfBricksWhole) {
  for (const int axis : {0, 2}) expect_kept_whole(octants({15, 28, 26}), axis);
}

TEST_P(KindLayouts, AGivenOutputMayKeepTheAxisWhole) {
  expect_right({.input = pencils({15, 28, 26}),
                .output = pencils({15, 28, 14}, {1, 2}),
                .type = f64,
                .kinds = {Kind::whole, Kind::dst2, Kind::dft}});
}

TEST_P(KindLayouts, WholeAloneGathersTheAxis) {
  expect_right({.input = slabs({15, 28}), .type = f32, .kinds = {Kind::whole, Kind::none}});
  expect_right({.input = slabs({15, 28}), .type = c64, .kinds = {Kind::whole, Kind::whole}, .in_place = true});
}

TEST_P(KindLayouts, NoneIsABatchThatStaysCut) {
  const Fft fft{.input = slabs({15, 28}), .type = f64, .kinds = {Kind::none, Kind::dct2}};
  EXPECT_EQ(fft.describe().exchanges, 0);
  expect_right(fft);
}

TEST_P(KindLayouts, RealKindsTakeNoMoreExchangesThanDfts) {
  const Field input = pencils({32, 30, 28});
  const int with_dfts = Fft{.input = input, .type = f64}.describe().exchanges;
  for (const Kind last : {Kind::dft, Kind::dst1}) {
    const Fft fft{.input = input, .type = f64, .kinds = {Kind::dct2, Kind::hartley, last}};
    EXPECT_LE(fft.describe().exchanges, with_dfts);
  }
}

TEST_P(KindLayouts, OneLineThatAllRanksShare) {
  expect_right({.input = slabs({4096}), .output = slabs({4096}), .type = c128, .kinds = {Kind::dct2}});
}

INSTANTIATE_ON_CPU_AND_GPU(KindLayouts);

}  // namespace
}  // namespace brickfield::test
