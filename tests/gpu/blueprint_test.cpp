// Whatever the planner gives a GPU can be launched on it.
#include "gpu/blueprint.hpp"

#include <gtest/gtest.h>

#include "api/harness/note.hpp"
#include "gpu/samples.hpp"
#include "plan/harness/drawing.hpp"
#include "plan/harness/property.hpp"
#include "support/shapes.hpp"

namespace brickfield::test {
namespace {

void expect_launchable(const Pass& pass, const Engine& engine, const gpu_kernel::Multiprocessor& multiprocessor) {
  const Note note(to_string(pass, 0));
  const gpu_kernel::Blueprint blueprint(pass, engine, multiprocessor);
  EXPECT_LE(blueprint.shared_bytes, engine.tile_bytes);
  EXPECT_GE(blueprint.shape.threads, 1);
  EXPECT_LE(blueprint.shape.threads, 1024);
  EXPECT_EQ(blueprint.shape.threads % multiprocessor.warp_size, 0);
  EXPECT_GE(blueprint.blocks, 1);
  EXPECT_LT(blueprint.blocks, Index{1} << 31);
}

Features expect_launchable(Random& random, const Indices& shape) {
  Scenario scenario = draw_scenario(random, shape, 1, {gpu()});
  scenario.gpu = gpu_with(kib * random.pick<Index>({64, 99, 163, 227}), random.pick<int>({1, 8}));
  const Note note(text(scenario));
  const PlannedFft fft(scenario);
  Features features;
  for (const Leg& leg : fft.legs) {
    for (const Pass* pass : leg.schedules.at(0).passes()) {
      expect_launchable(*pass, scenario.gpu, {});
      if (scenario.gpu.tile_bytes == 64 * kib) expect_launchable(*pass, scenario.gpu, amd_multiprocessor);
      features.merge(features_of(*pass, 0));
    }
  }
  return features;
}

TEST(Blueprint, FitsTheGpuForAnyShape) {
  for_each_case(300, {"several axes", "twiddle", "Bluestein", "pieces"},
                [](Random& random) { return expect_launchable(random, draw_shape(random, 1 << 26)); });
}

TEST(Blueprint, FitsTheGpuForLinesAboutAsLongAsATile) {
  for_each_case(200, {"twiddle", "Bluestein", "long Bluestein", "mirror"}, [](Random& random) {
    const Index length = random.between(8, 128) * random.pick<Index>({100, 127, 256, 441});
    return expect_launchable(random, {random.pick<Index>({1, 300}), random.one_in(4) ? length + 1 : length});
  });
}

}  // namespace
}  // namespace brickfield::test
