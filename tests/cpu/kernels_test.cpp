// The CPU's kernels on each SIMD target, planned for caches so small that small arrays take the paths of large ones.
#include <gtest/gtest.h>

#include "api/harness/simd_choice.hpp"
#include "cpu/backend.hpp"
#include "plan/harness/drawing.hpp"
#include "plan/harness/fault.hpp"
#include "plan/harness/guarded_memory.hpp"
#include "plan/harness/property.hpp"
#include "support/shapes.hpp"
#include "support/storage.hpp"

namespace brickfield::test {
namespace {

/// Gives each pass just the memory for tiles that it asks for.
PassRunner kernels_of(const std::shared_ptr<Backend>& backend) {
  return [backend](const Pass& pass, Addresses sources, Addresses targets) {
    const std::vector<const Pass*> passes{&pass};
    GuardedMemory tiles(backend->footprint(pass).tiles);
    backend->prepare(passes).at(0)->run(sources, targets, tiles.data(), nullptr);
    require(tiles.margins_are_intact(), "A kernel stored outside its tiles.");
  };
}

/// Two to four axes that are each longer than a vector, and that together outgrow a tile.
Indices draw_grid_shape(Random& random) {
  const auto [axes, most] = random.pick<std::pair<int, Index>>({{2, 160}, {2, 160}, {3, 36}, {3, 36}, {4, 14}});
  Indices shape(axes);
  for (Index& extent : shape) extent = random.one_in(2) ? 4 * random.between(1, most / 4) : random.between(2, most);
  return shape;
}

/// The parameter names a SIMD target.
class CpuKernels : public testing::TestWithParam<std::string> {
 protected:
  static Features check(Scenario scenario, Random& random) {
    const std::shared_ptr<Backend> backend = cpu::make_backend(random.one_in(4) ? 3 : 1);
    scenario.cpu = draw_caches(random, backend->engine());
    return expect_right(scenario, kernels_of(backend), random.bits());
  }

  static Features check_any_layout(Random& random, const Indices& shape, Index most_ranks) {
    const int ranks = static_cast<int>(random.between(1, most_ranks));
    return check(draw_scenario(random, shape, ranks), random);
  }

  /// One brick on each side, as most callers have, with any strides.
  static Features check_one_brick(Random& random, const Indices& shape) {
    FftCase fft = draw_scenario(random, shape, 1).fft;
    fft.input = whole(shape);
    fft.output = whole(spectrum_shape(shape, resolve_axes(fft.axes, shape.size()), fft.type));
    draw_storage(random, fft.input);
    draw_storage(random, *fft.output);
    if (random.one_in(4)) fft.output.reset();
    return check({fft}, random);
  }

 private:
  SimdChoice choice_{GetParam()};
};

TEST_P(CpuKernels, AnyShapeOnAnyRanks) {
  for_each_case(300, {"pieces", "copy", "several axes", "odd r2c", "packed c2r", "gaps in rows", "streaming"},
                [](Random& random) { return check_any_layout(random, draw_shape(random, 3000), 5); });
}

TEST_P(CpuKernels, GridsInOneBrick) {
  for_each_case(150, {"several axes", "twiddle", "turn", "gaps in rows", "streaming"},
                [](Random& random) { return check_one_brick(random, draw_grid_shape(random)); });
}

TEST_P(CpuKernels, LongAxesInOneBrick) {
  for_each_case(150,
                {"twiddle", "interleaved", "turn", "mirror", "hermitian", "Bluestein", "long Bluestein", "streaming"},
                [](Random& random) { return check_one_brick(random, draw_long_shape(random)); });
}

TEST_P(CpuKernels, LongAxesInPieces) {
  for_each_case(60, {"twiddle", "pieces"},
                [](Random& random) { return check_any_layout(random, draw_long_shape(random), 3); });
}

TEST_P(CpuKernels, OneLineAcrossRanks) {
  for_each_case(100, {"split across ranks"},
                [](Random& random) { return check_any_layout(random, draw_line_shape(random), 6); });
}

TEST_P(CpuKernels, ALongFortranAxisBesideAShortRealOne) {
  const std::shared_ptr<Backend> backend = cpu::make_backend(1);
  Scenario scenario{{.input = whole({4096, 2, 3, 2}, host, {1, 4096, 8192, 24'576}),
                     .output = whole({4096, 2, 2, 2}),
                     .type = f64,
                     .axes = {{0, 2}}}};
  scenario.cpu = backend->engine();
  for (const Index tile_bytes : {4 * kib, 32 * kib, 512 * kib, 2048 * kib}) {
    scenario.cpu.tile_bytes = tile_bytes;
    expect_right(scenario, kernels_of(backend));
  }
}

TEST_P(CpuKernels, LinesWhoseLargestPieceDiffersOnceTheyAreSplit) {
  const std::shared_ptr<Backend> backend = cpu::make_backend(1);
  for (const Index length : {16, 64, 256, 1024, 4096}) {
    for (const Index lines : {2, 5, 21}) {
      // The largest brick is in C order, but a split cuts it into parts smaller than the one in Fortran order.
      Tiling input = whole({lines, length});
      input.bricks[0] = {{.lower = {0, 0}, .upper = {lines, 1}},
                         {.lower = {0, 1}, .upper = {lines, length / 4 + 2}},
                         {.lower = {0, length / 4 + 2}, .upper = {lines, length / 2}},
                         {.lower = {0, length / 2}, .upper = {lines, length * 3 / 4}, .strides = {1, lines}},
                         {.lower = {0, length * 3 / 4}, .upper = {lines, length - 1}},
                         {.lower = {0, length - 1}, .upper = {lines, length}}};
      expect_right({.fft = {input, whole({lines, length}), c128, {{1}}}, .cpu = backend->engine()},
                   kernels_of(backend));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Simd, CpuKernels, testing::ValuesIn(simd_targets()),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace brickfield::test
