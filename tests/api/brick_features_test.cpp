// What rocFFT's fields and bricks offer, and planar data on them. The caller's workspace is in workspace_test.cpp.
#include <gtest/gtest.h>

#include "api/harness/on_device.hpp"
#include "api/harness/transforms.hpp"

namespace brickfield::test {
namespace {

/// Each rank's slab along `axis`, cut again into a brick for each entry of `devices`.
Field shared_out(const Indices& shape, int axis, const std::vector<Device>& devices, bool planar = false) {
  const auto own = static_cast<Index>(devices.size());
  const Index parts = own * world().size();
  std::vector<Brick> bricks;
  for (Index k = 0; k < own; ++k) {
    Brick& brick = bricks.emplace_back(Brick{.lower = Indices(shape.size()), .upper = shape, .device = devices[k]});
    brick.lower[axis] = shape[axis] * (own * world().rank() + k) / parts;
    brick.upper[axis] = shape[axis] * (own * world().rank() + k + 1) / parts;
  }
  return {shape, bricks, world(), {.planar = planar}};
}

class BrickFeatures : public OnDevice {
 protected:
  static Field cut(const Indices& shape, int axis, std::size_t bricks, bool planar = false) {
    return shared_out(shape, axis, std::vector(bricks, GetParam()), planar);
  }
};

TEST_P(BrickFeatures, ABatchAxisSplitOverBricks) {
  const Fft fft{.input = cut({23, 12, 10}, 0, 3), .output = cut({23, 12, 6}, 0, 3), .type = f32, .axes = {{1, 2}}};
  EXPECT_EQ(fft.describe().exchanges, 0);
  expect_right(fft);
  expect_right({.input = fft.input, .output = cut({23, 12, 6}, 1, 2), .type = f32, .axes = {{1, 2}}});
}

TEST_P(BrickFeatures, InPlaceWithDifferentInputAndOutputBricks) {
  expect_right({.input = cut({24, 21, 10}, 0, 3), .output = cut({24, 21, 10}, 1, 3), .type = c64, .in_place = true});
  expect_right({.input = cut({24, 21, 10}, 2, 2), .output = cut({24, 21, 6}, 0, 4), .type = f64, .in_place = true});
}

TEST_P(BrickFeatures, AScaleForEachDirection) {
  expect_right({.input = cut({24, 21}, 0, 2), .type = c128, .forward_scale = 0.3, .backward_scale = -7});
  expect_right({.input = cut({24, 21}, 1, 2),
                .type = f32,
                .kinds = {Kind::dct2, Kind::dst3},
                .forward_scale = 0.125,
                .backward_scale = 3});
}

TEST_P(BrickFeatures, PlanarOnEitherSideOrBoth) {
  const Field planes = cut({24, 21}, 0, 2, true);
  expect_right({.input = planes, .output = cut({24, 21}, 1, 2), .type = c64});
  expect_right({.input = cut({24, 21}, 1, 2), .output = planes, .type = c64});
  expect_right({.input = planes, .output = planes, .type = c128, .in_place = true});
  expect_right({.input = cut({24, 40}, 0, 2, true), .output = planes, .type = f64});
}

INSTANTIATE_ON_CPU_AND_GPU(BrickFeatures);

TEST(GpuBrickFeatures, HostAndGpuBricksInOneField) {
  SKIP_WITHOUT_GPU();
  const Field input = shared_out({24, 21, 10}, 0, {host, gpu(), pinned});
  expect_right({.input = input, .output = shared_out({24, 21, 6}, 1, {gpu(), host}), .type = f64});
  expect_right({.input = input, .type = c64}, {.workspace = WorkspaceUse::external});
}

TEST(GpuBrickFeatures, ManyBricksOnEveryDeviceOfAProcess) {
  SKIP_WITHOUT_GPU();
  std::vector<Device> twice;
  for (const Device device : devices()) twice.insert(twice.end(), 2, device);
  expect_right({.input = shared_out({40, 36}, 0, twice), .output = shared_out({40, 36}, 1, twice), .type = c128});
}

}  // namespace
}  // namespace brickfield::test
