// Data stored in 16 bits: computed in single precision, and rounded once, as `CheckedPlan::judge` demands of it.
#include <gtest/gtest.h>

#include <cmath>

#include "api/harness/note.hpp"
#include "api/harness/on_device.hpp"
#include "api/harness/on_target.hpp"
#include "api/harness/transforms.hpp"
#include "support/half.hpp"
#include "support/kinds.hpp"

namespace brickfield::test {
namespace {

using HalfPrecision = OnDevice;

TEST_P(HalfPrecision, IsRoundedOnceAcrossExchanges) {
  expect_right({.input = pencils({20, 18, 15}), .type = f16});
  expect_right({.input = slabs({20, 18}), .output = slabs({20, 18}), .type = bc32, .in_place = true});
  expect_right({.input = slabs({20, 18}), .type = bf16, .kinds = {Kind::dct2, Kind::dst1}});
}

TEST_P(HalfPrecision, MayBeOnOneSideOnly) {
  expect_right({.input = slabs({20, 18}), .type = f16, .output_type = c64});
  expect_right({.input = slabs({20, 18}), .type = c64, .in_place = true, .output_type = c32});
  expect_right({.input = slabs({20, 18}), .type = bf16, .kinds = {Kind::dct2, Kind::dst1}, .output_type = f16});
}

INSTANTIATE_ON_CPU_AND_GPU(HalfPrecision);

/// In one process.
class HalfValues : public OnTarget {
 protected:
  static Field local(const Indices& shape) {
    return Field::whole(shape, Team::self(), {.device = brick_devices().front()});
  }

  /// Expects a plan without transforms to store each value as the nearest of the target's type.
  static void expect_converted(const Values& values, Type from, Type to) {
    const Fft fft{
        .input = local({static_cast<Index>(values.size())}), .type = from, .kinds = {Kind::none}, .output_type = to};
    const Note note(summary(fft));
    const CheckedPlan plan(fft);
    Trial trial = plan.prepare(Direction::forward, values);
    plan.run(Direction::forward, trial);
    int wrong = 0;
    trial.for_each_result([&](Index flat, const Complex& stored) {
      const long double nearest = rounded(values[flat], to).real();
      if (same_number(stored.real(), nearest) || ++wrong > 3) return;
      ADD_FAILURE() << values[flat].real() << " became " << stored.real() << " and not " << nearest;
    });
  }
};

TEST_P(HalfValues, EveryOneIsReadExactly) {
  for (const Type type : {f16, bf16}) {
    Values all;
    for (int bits = 0; bits < 65536; ++bits) all.emplace_back(from_half(bits, type));
    expect_converted(all, type, f32);
  }
}

TEST_P(HalfValues, RoundToTheNearestAndTiesToEven) {
  for (const Type type : {f16, bf16}) {
    Values singles{NAN, INFINITY, -INFINITY, 3.4e38F, 1e-45F};
    long double step = 0;
    for (std::uint16_t bits = 0; std::isfinite(from_half(bits, type)); ++bits) {
      if (std::isfinite(from_half(bits + 1, type))) step = from_half(bits + 1, type) - from_half(bits, type);
      const auto exact = static_cast<float>(from_half(bits, type));
      const auto tie = static_cast<float>(exact + step / 2);
      for (const float value : {exact, std::nextafter(tie, 0.0F), tie, std::nextafter(tie, INFINITY)}) {
        singles.insert(singles.end(), {value, -value});
      }
    }
    expect_converted(singles, f32, type);
  }
}

TEST_P(HalfValues, AreRoundedOnceAcrossPasses) {
  expect_right({.input = local({1 << 17}), .type = c32, .in_place = true});
  expect_right({.input = local({10007}), .type = bf16});
  expect_right({.input = local({512, 4, 128}), .type = f16, .kinds = {Kind::dct2, Kind::dft, Kind::dst2}});
}

TEST_P(HalfValues, ResultsMayBeSubnormalOrOverflow) {
  expect_right({.input = local({24, 20}), .type = c32, .forward_scale = 0x1p-22, .backward_scale = 0x1p12});
}

TEST_P(HalfValues, SubnormalSourcesCountAndSumsMayExceedTheRange) {
  const Indices shape{24, 20};
  for (const long double size : {0x1p-20L, 0x1p13L}) {
    const CheckedPlan plan({.input = local(shape), .type = c32, .forward_scale = static_cast<double>(1 / size)});
    Sample sample{plan.source(Direction::forward), {}};
    for (Complex& value : sample.source) value = rounded(size * value, c32);
    sample.expected = dft(sample.source, shape, {0, 1}, Direction::forward);
    plan.check(Direction::forward, sample);
  }
}

TEST_P(HalfValues, InfinityAndNanReachEveryResult) {
  for (const Type type : {c32, bc32}) {
    const CheckedPlan plan({.input = local({24, 20}), .type = type});
    for (const long double poison : {INFINITY, NAN}) {
      Values source = plan.source(Direction::forward);
      source[27] = {poison, poison};
      Trial trial = plan.prepare(Direction::forward, source);
      plan.run(Direction::forward, trial);
      int finite = 0;
      trial.for_each_result([&](Index, const Complex& value) { finite += std::isfinite(std::norm(value)) ? 1 : 0; });
      EXPECT_EQ(finite, 0) << name_of(type) << " with " << poison;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Cpu, HalfValues, testing::ValuesIn(simd_targets()), OnTarget::name);
INSTANTIATE_TEST_SUITE_P(Gpu, HalfValues, testing::Values("Gpu"), OnTarget::name);

}  // namespace
}  // namespace brickfield::test
