// The CPU's kernels on each SIMD target, planned for caches so small that small arrays take the paths of large ones.
#include "cpu/harness.hpp"
#include "support/kinds.hpp"
#include "support/storage.hpp"

namespace brickfield::test {
namespace {

class CpuKernels : public OnEachTarget {
 protected:
  static Features check(Scenario scenario, Random& random) {
    const std::shared_ptr<Backend> backend = cpu::make_backend(random.one_in(4) ? 3 : 1);
    scenario.cpu = draw_caches(random, backend->engine());
    return expect_right(scenario, kernels_of(backend), random.bits());
  }

  static Features check_any_layout(Random& random, const Indices& shape, Index most_ranks, Variety variety = {}) {
    const int ranks = static_cast<int>(random.between(1, most_ranks));
    return check(draw_scenario(random, shape, ranks, {host}, variety), random);
  }

  /// One brick on each side, as most callers have, with any strides.
  static Features check_one_brick(Random& random, const Indices& shape, Variety variety = {}) {
    FftCase fft = draw_scenario(random, shape, 1, {host}, variety).fft;
    fft.input = whole(shape);
    fft.output = whole(spectrum_shape(shape, resolve_axes(fft.axes, shape.size()), fft.kinds, fft.type));
    if (variety.storage) fft.input.planar = fft.output->planar = random.one_in(2);
    draw_storage(random, fft.input);
    draw_storage(random, *fft.output);
    if (random.one_in(4)) fft.output.reset();
    return check({fft}, random);
  }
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

TEST_P(CpuKernels, KindsAndStorageOnAnyRanks) {
  for_each_case(300, {"dct2 along", "dst3 across", "real kind beside DFT", "planar", "half", "brain"},
                [](Random& random) {
                  return check_any_layout(random, draw_shape(random, 3000), 4, {true, random.one_in(2)});
                });
}

TEST_P(CpuKernels, KindsOnGridsInOneBrick) {
  for_each_case(150, {"real kind beside DFT", "real kind interleaved", "streaming"},
                [](Random& random) { return check_one_brick(random, draw_grid_shape(random), {.kinds = true}); });
}

TEST_P(CpuKernels, KindsAndStorageOnLongAxes) {
  for_each_case(100, {"long real kind", "planar", "half", "mirror"}, [](Random& random) {
    const Variety variety{!random.one_in(3), random.one_in(2)};
    return random.one_in(2) ? check_one_brick(random, draw_long_shape(random), variety)
                            : check_any_layout(random, draw_long_shape(random), 3, variety);
  });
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
