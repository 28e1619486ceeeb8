#include "plan/harness/drawing.hpp"

#include <algorithm>

#include "support/kinds.hpp"

namespace brickfield::test {
namespace {

Index draw_long_extent(Random& random) {
  switch (random.below(5)) {
    case 0:
      return Index{1} << random.between(8, 13);
    case 1:
      return random.pick<Index>({360, 625, 729, 1000, 1001, 1536, 2310, 3375, 5040});
    case 2:
      return random.pick<Index>({127, 131, 257, 521, 1031}) * random.pick<Index>({2, 3, 4, 8});
    case 3:
      return random.pick<Index>({211, 257, 509, 1021, 2053});
    default:
      return random.between(200, 3000);
  }
}

void draw_outputs(Random& random, FftCase& fft) {
  fft.arrays = random.pick<int>({1, 1, 2, 3});
  if (real_of(fft.type) == f64 || !random.one_in(3)) return;
  const Type real = random.pick<Type>({f32, f16, bf16});
  fft.output_type = is_complex(spectrum_type(fft.kinds, fft.type)) ? complex_of(real) : real;
}

}  // namespace

Indices draw_long_shape(Random& random) {
  Indices shape{draw_long_extent(random)};
  Index room = 24'000 / shape[0];
  for (int others = random.below(4); others > 0; --others) {
    shape.push_back(random.between(1, std::min<Index>(room, random.one_in(3) ? 40 : 4)));
    room /= shape.back();
  }
  random.shuffle(shape);
  return shape;
}

Indices draw_line_shape(Random& random) {
  const Index first = random.one_in(2) ? 16 : random.between(16, 48);
  Indices shape{first * random.between(16, 80)};
  for (int others = random.below(3); others > 0; --others) shape.push_back(random.one_in(3) ? 2 : 1);
  random.shuffle(shape);
  return shape;
}

Engine draw_caches(Random& random, Engine engine) {
  // The planner may count on room for a line of its largest radix in each lane.
  const Index least = engine.is_gpu ? 2 * kib : 64 * std::max<Index>(engine.vector_bytes, 16);
  engine.tile_bytes = least * random.pick<Index>({1, 1, 2, 4, 8, 32, 100});
  engine.shared_cache_bytes = kib * random.pick<Index>({1, 1, 64, 32 * kib});
  engine.stream_bytes = engine.prefetch_bytes = engine.shared_cache_bytes / 2;
  return engine;
}

Scenario draw_scenario(Random& random, const Indices& shape, int ranks, const std::vector<Device>& devices,
                       Variety variety) {
  CaseOptions options{
      random.pick<Type>({f32, f64, c64, c128}), random.one_in(3), ranks, devices, variety.kinds, variety.storage};
  if (variety.storage && random.one_in(2)) options.type = random.pick<Type>({f16, bf16, c32, bc32});
  Scenario scenario{draw_case(random, shape, options), std::vector<int>(ranks)};
  if (variety.storage) draw_outputs(random, scenario.fft);
  const int nodes = random.pick<int>({1, 2, 3, 100});
  for (int& node : scenario.nodes) node = random.below(nodes);
  scenario.cpu = draw_caches(random, {.vector_bytes = random.pick<Index>({0, 16, 32, 64}),
                                      .registers = random.pick<int>({16, 32}),
                                      .units = random.pick<int>({1, 3, 16})});
  scenario.gpu = draw_caches(
      random, {.is_gpu = true, .units = random.pick<int>({1, 4, 132}), .largest_cluster = random.pick<int>({1, 8})});
  return scenario;
}

}  // namespace brickfield::test
