// Schedules compute the transform, whatever the layout, the machine and the order in which ranks advance.
#include <gtest/gtest.h>

#include "plan/harness/drawing.hpp"
#include "plan/harness/interpreter.hpp"
#include "plan/harness/property.hpp"
#include "support/shapes.hpp"

namespace brickfield::test {
namespace {

std::vector<Device> draw_devices(Random& random) {
  return random.pick<std::vector<Device>>({{host}, {gpu()}, {host, pinned, gpu(0), gpu(1)}});
}

Features check(Random& random, const Indices& shape, Index most_ranks, Variety variety = {}) {
  const int ranks = static_cast<int>(random.between(1, most_ranks));
  const std::vector<Device> devices = draw_devices(random);
  const Scenario scenario = draw_scenario(random, shape, ranks, devices, variety);
  return expect_right(scenario, interpret, random.bits());
}

TEST(Schedules, AnyShapeOnAnyRanks) {
  for_each_case(1000, {"direct store", "message", "direct store beside message", "several axes", "copy", "pieces"},
                [](Random& random) { return check(random, draw_shape(random, 2000), 12); });
}

TEST(Schedules, AxesThatOutgrowATile) {
  for_each_case(150, {"twiddle", "mirror", "hermitian", "long Bluestein"},
                [](Random& random) { return check(random, draw_long_shape(random), random.one_in(2) ? 1 : 4); });
}

TEST(Schedules, KindsAndStorageOnAnyRanks) {
  for_each_case(700, {"dct2 along", "dst1 across", "real kind beside DFT", "planar", "half", "message"},
                [](Random& random) {
                  return check(random, draw_shape(random, 2000), 9, {true, random.one_in(2)});
                });
}

TEST(Schedules, KindsAndStorageOnAxesThatOutgrowATile) {
  for_each_case(120, {"long real kind", "mirror", "planar", "brain"}, [](Random& random) {
    return check(random, draw_long_shape(random), 3, {!random.one_in(3), true});
  });
}

TEST(Schedules, StorageOfOneLineAcrossRanks) {
  for_each_case(60, {"split across ranks", "planar"},
                [](Random& random) { return check(random, draw_line_shape(random), 5, {.storage = true}); });
}

TEST(Schedules, ADeviceWithoutDoublesRefusesThem) {
  Scenario scenario{{.input = whole({8, 6}, gpu(1)), .type = c64}};
  scenario.gpu.has_doubles = false;
  expect_right(scenario, interpret);
  scenario.fft.type = f64;
  try {
    const PlannedFft planned(scenario);
    ADD_FAILURE() << "It was planned.";
  } catch (const Error& error) {
    EXPECT_TRUE(std::string(error.what()).starts_with("gpu 1 has no double precision")) << error.what();
  }
}

Features check_between_arrays(Random& random, const Indices& shape) {
  const int ranks = static_cast<int>(random.between(2, 8));
  const Device device = random.one_in(2) ? host : gpu();
  Scenario scenario = draw_scenario(random, shape, ranks, {device}, {random.one_in(2), random.one_in(3)});
  scenario.nodes.assign(ranks, 0);
  scenario.between_arrays = true;
  return expect_right(scenario, interpret, random.bits());
}

TEST(Schedules, BetweenArraysOfAnyShape) {
  for_each_case(700, {"store to an array", "common array"},
                [](Random& random) { return check_between_arrays(random, draw_shape(random, 2000)); });
}

TEST(Schedules, BetweenArraysWithLongAxes) {
  for_each_case(150, {"split across ranks", "mirror"}, [](Random& random) {
    return check_between_arrays(random, random.one_in(3) ? draw_long_shape(random) : draw_line_shape(random));
  });
}

TEST(Schedules, BetweenArraysNothingIsStaged) {
  for (const Indices& counts : {Indices{8, 1, 1}, Indices{2, 4, 1}, Indices{2, 2, 2}}) {
    const Tiling tiling = grid({64, 48, 40}, counts);
    const PlannedFft fft({.fft = {tiling, tiling}, .nodes = nodes_of(8, 8), .between_arrays = true});
    for (const Leg& leg : fft.legs) {
      for (const auto& [rank, schedule] : leg.schedules) {
        EXPECT_TRUE(schedule.workspace.empty()) << text(leg);
        EXPECT_TRUE(std::ranges::none_of(schedule.passes(), [](const Pass* pass) { return pass->transforms.empty(); }))
            << text(leg);
      }
    }
  }
}

TEST(Schedules, OneLineAcrossRanks) {
  for_each_case(200, {"split across ranks"}, [](Random& random) { return check(random, draw_line_shape(random), 9); });
}

TEST(Schedules, OneLineOfTwoLargePrimesAcrossRanks) {
  const Tiling slabs = grid({131 * 137}, {24});
  Scenario scenario{{.input = slabs, .type = c64}, nodes_of(24, 8)};
  scenario.cpu.vector_bytes = 64;
  expect_right(scenario, interpret);
}

TEST(Schedules, PencilsOnNodesOfSeveralRanks) {
  for (const Type type : {f64, c64}) {
    const Tiling input = grid({12, 10, 14}, {4, 6, 1});
    const Tiling output = grid({12, 10, type == f64 ? 8 : 14}, {2, 3, 4});
    for (const int ranks_per_node : {1, 4, 5, 24}) {
      expect_right({{.input = input, .output = output, .type = type}, nodes_of(24, ranks_per_node)}, interpret);
    }
  }
}

}  // namespace
}  // namespace brickfield::test
