// With `reproducible`, any layout on any number of ranks gives the bits of one brick in one process.
#include <gtest/gtest.h>

#include "api/harness/note.hpp"
#include "api/harness/on_target.hpp"
#include "api/harness/transforms.hpp"
#include "support/kinds.hpp"
#include "support/lines.hpp"
#include "support/shapes.hpp"
#include "support/text.hpp"

namespace brickfield::test {
namespace {

/// A source and the bits of its result, for each direction.
std::vector<Sample> run_alone(const FftCase& fft, Device device, Seed seed) {
  const CheckedPlan plan({.input = Field::whole(fft.input.shape, Team::self(), {.device = device}),
                          .type = fft.type,
                          .axes = fft.axes,
                          .kinds = fft.kinds,
                          .forward_scale = fft.forward_scale,
                          .backward_scale = fft.backward_scale},
                         {.seed = seed, .threads = 1, .reproducible = true});
  if (world().size() == 1) plan.check();
  std::vector<Sample> samples;
  for (const Direction direction : both_directions) {
    Sample& sample = samples.emplace_back(Sample{plan.source(direction), {}});
    Trial trial = plan.prepare(direction, sample.source);
    plan.run(direction, trial);
    trial.for_each_result([&](Index, const Complex& value) { sample.expected.push_back(value); });
  }
  return samples;
}

/// Gives the case and its samples a batch axis of `count` entries, at `place`.
void add_batch(FftCase& fft, std::vector<Sample>& samples, int place, Index count) {
  Indices& shape = fft.input.shape;
  std::vector<int> axes = resolve_axes(fft.axes, shape.size());
  const std::array shapes{shape, spectrum_shape(shape, axes, fft.kinds, fft.type)};
  for (const std::size_t k : {0, 1}) {
    samples[k] = {stacked(samples[k].source, shapes[k], place, count),
                  stacked(samples[k].expected, shapes[1 - k], place, count)};
  }
  shape.insert(shape.begin() + place, count);
  for (int& axis : axes) axis += axis >= place ? 1 : 0;
  fft.axes = axes;
}

bool expect_same_bits(const FftCase& fft, const Conditions& conditions, const std::vector<Sample>& samples) {
  const Note note(summary(fft, conditions));
  const CheckedPlan plan(fft_of(fft), conditions);
  Index different = 0;
  for (const std::size_t k : {0, 1}) {
    std::vector<Trial> trials(fft.arrays, plan.prepare(both_directions[k], samples[k].source));
    plan.run(both_directions[k], trials);
    Index own = 0;
    for (const Trial& trial : trials) {
      trial.for_each_result([&](Index flat, const Complex& value) {
        const Complex& alone = samples[k].expected[flat];
        if (!same_number(value.real(), alone.real()) || !same_number(value.imag(), alone.imag())) ++own;
      });
    }
    for (const Index count : world().all_gather(own)) different += count;
    if (different == 0) continue;
    if (world().rank() == 0) {
      ADD_FAILURE() << different << " elements differ, " << (k == 0 ? "forward" : "backward") << ".\n"
                    << plan.plan().describe().text;
    }
    break;
  }
  return different == 0;
}

class Reproducible : public OnTarget {
 protected:
  /// Redraws all that must not matter: layouts, placement, threads, arrays, and a batch of one of these sizes (0:
  /// none).
  static bool check(Random& random, FftCase fft, const Indices& batches) {
    const Note note("alone: " + text(fft.input.shape));
    std::vector<Sample> samples = run_alone(fft, brick_devices().front(), random.bits());
    if (const Index batch = random.pick(batches); batch > 0) {
      add_batch(fft, samples, random.below(fft.input.shape.size() + 1), batch);
    }
    fft.in_place = random.one_in(2);
    fft.arrays = random.one_in(5) ? 2 : 1;
    fft.reproducible = true;
    draw_layouts(random, fft, {.ranks = world().size(), .devices = brick_devices(), .planar = true});
    return expect_same_bits(fft,
                            {.seed = random.bits(),
                             .threads = random.pick<int>({0, 1, 3}),
                             .misaligned = random.one_in(2),
                             .reproducible = true},
                            samples);
  }

  static void check_drawn(const std::vector<Type>& types, Index max_size, const Indices& batches) {
    const int cases = uses_gpu() ? 6 : 80;
    for_each_seed(world().size() == 1 ? cases : std::max(cases / 12, 2), [&](Seed seed) {
      Random random(seed);
      const Indices shape = draw_shape(random, max_size);
      return check(random, draw_case(random, shape, {.type = random.pick(types), .kinds = random.one_in(2)}), batches);
    });
  }

  /// One process takes all the cases, and a larger team a seeded one.
  static void check_listed(const std::vector<FftCase>& cases) {
    const bool all = world().size() == 1;
    for_each_seed(1, [&](Seed seed) {
      Random random(seed);
      for (const FftCase& fft : all ? cases : std::vector{random.pick(cases)}) check(random, fft, {0, 0, 2});
      return true;
    });
  }
};

TEST_P(Reproducible, OnAnyLayout) { check_drawn({f32, f64, c64, c128, f16, bc32}, 3000, {0}); }

TEST_P(Reproducible, InABatchOfAnySize) { check_drawn({f32, f64, c64, c128}, 300, {1, 2, 3, 16, 37}); }

TEST_P(Reproducible, OnLongLines) {
  check_listed({{.input = {.shape = {32768}}, .type = c128},
                {.input = {.shape = {65536}}, .type = f32, .forward_scale = 0.3},
                {.input = {.shape = {10007}}, .type = c64},
                {.input = {.shape = {15625}}, .type = f64},
                {.input = {.shape = {24000}}, .type = f64, .kinds = {Kind::dct2}}});
}

TEST_P(Reproducible, OnGridsOfSeveralPasses) {
  check_listed({{.input = {.shape = {48, 40, 36}}, .type = c128},
                {.input = {.shape = {256, 256}}, .type = f32, .backward_scale = 0.3},
                {.input = {.shape = {37, 12, 131}}, .type = f64, .kinds = {Kind::dst2, Kind::dft, Kind::dct4}}});
}

INSTANTIATE_TEST_SUITE_P(Cpu, Reproducible, testing::ValuesIn(simd_targets()), OnTarget::name);
INSTANTIATE_TEST_SUITE_P(Gpu, Reproducible, testing::Values("Gpu"), OnTarget::name);

}  // namespace
}  // namespace brickfield::test
