// Grids larger than a cache, so that passes work tile by tile and exchanges come in several chunks.
#include <gtest/gtest.h>

#include "api/harness/on_device.hpp"
#include "api/harness/transforms.hpp"
#include "support/reference.hpp"

namespace brickfield::test {
namespace {

struct Grid {
  Indices shape;
  Type type;
  bool in_place;
};

void PrintTo(const Grid& grid, std::ostream* out) {
  *out << (is_complex(grid.type) ? "Complex" : "Real") << (grid.in_place ? "InPlace" : "");
  for (const Index extent : grid.shape) *out << '_' << extent;
}

Fft in_one_process(const Grid& grid, Device device) {
  return {.input = Field::whole(grid.shape, Team::self(), {.device = device}),
          .type = grid.type,
          .in_place = grid.in_place};
}

using Grids = testing::TestWithParam<Grid>;

TEST_P(Grids, OnEachTarget) { expect_right_on_each_target(in_one_process(GetParam(), host)); }

TEST_P(Grids, OnGpu) {
  SKIP_WITHOUT_GPU();
  expect_right_in_each_precision(in_one_process(GetParam(), gpu()));
}

std::vector<Grid> grids() {
  return {{{64, 256, 256}, c128, false}, {{64, 256, 256}, f64, true}, {{180, 90, 72}, c128, true},
          {{180, 90, 72}, f64, false},   {{1024, 1536}, c128, true},  {{1024, 1536}, f64, false},
          {{37, 130, 101}, c128, false}, {{37, 130, 101}, f64, true}, {{12, 20, 24, 30}, c128, true},
          {{2, 65536}, f64, false},      {{32768, 3, 2}, c128, false}};
}

INSTANTIATE_TEST_SUITE_P(, Grids, testing::ValuesIn(grids()), testing::PrintToStringParamName());

/// Every rank works out the whole reference, so these grids are smaller.
using SpreadGrid = OnDevice;

TEST_P(SpreadGrid, SlabsToAChosenOutput) { expect_right({.input = slabs({64, 64, 128}, 0), .type = c128}); }

TEST_P(SpreadGrid, SlabsBackToThemselvesInPlace) {
  const Field field = slabs({512, 512}, 0);
  expect_right({.input = field, .output = field, .type = c64, .in_place = true});
}

TEST_P(SpreadGrid, RealPencilsWithGhostsToSlabs) {
  const Indices shape{45, 64, 128};
  const Field pencils = Field::pencils(shape, world(), {1, 2}, {0, 0}, {.device = GetParam(), .ghosts = {1, 2, 1}});
  expect_right({.input = pencils, .output = slabs(spectrum_shape(shape, {0, 1, 2}, f64), 1), .type = f64});
}

TEST_P(SpreadGrid, OneLongLine) {
  expect_right({.input = slabs({32768}, 0), .output = slabs({32768}, 0), .type = c128});
  expect_right({.input = slabs({10007}, 0), .type = f32});
}

INSTANTIATE_ON_CPU_AND_GPU(SpreadGrid);

}  // namespace
}  // namespace brickfield::test
