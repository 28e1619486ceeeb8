// Transforms along one axis in one process: every length to 2048, long ones of each kind of factorisation, and a
// sample.
#include <gtest/gtest.h>

#include <algorithm>

#include "api/harness/lengths.hpp"
#include "api/harness/transforms.hpp"
#include "api/harness/world.hpp"

namespace brickfield::test {
namespace {

constexpr Index longest_short_length = 300;

/// More lines than the widest vector has lanes, and a multiple of no vector's.
constexpr Index short_lines = 19;

Fft contiguous(Index length, Index lines, Type type, Device device) {
  return {.input = Field::whole({lines, length}, Team::self(), {.device = device}), .type = type, .axes = {{1}}};
}

Fft strided(Index length, Index lines, Type type, Device device) {
  return {.input = Field::whole({length, lines}, Team::self(), {.device = device}), .type = type, .axes = {{0}}};
}

using Arrangement = Fft (*)(Index, Index, Type, Device);

void check_each_short_length(Arrangement arrange, Type type) {
  for (Index length = 1; length <= longest_short_length; ++length) {
    if (!expect_right_on_each_target(arrange(length, short_lines, type, host))) return;
  }
}

void check_some_short_lengths_on_gpu(Arrangement arrange, const std::vector<Type>& types) {
  for_each_seed(25, [&](Seed seed) {
    Random random(seed);
    const Index length = random.between(1, longest_short_length);
    return expect_right(arrange(length, short_lines, random.pick(types), gpu()));
  });
}

TEST(ShortLengths, ComplexContiguous) { check_each_short_length(contiguous, c128); }
TEST(ShortLengths, ComplexStrided) { check_each_short_length(strided, c128); }
TEST(ShortLengths, RealContiguous) { check_each_short_length(contiguous, f64); }
TEST(ShortLengths, RealStrided) { check_each_short_length(strided, f64); }

/// Every length is a lone line, on each target if it is short. One in seven of the others is in batches too.
void check_each_length_to_2048(Type type) {
  for (Index length = 1; length <= 2048; ++length) {
    const bool is_short = length <= longest_short_length;
    const Index batch = !is_short && length % 7 == 1 ? 3 : 0;
    if (!expect_right(Lines{.length = length, .type = type, .batch = batch, .each_target = is_short}, length)) return;
  }
}

TEST(ShortLengths, ComplexTo2048) { check_each_length_to_2048(c128); }
TEST(ShortLengths, RealTo2048) { check_each_length_to_2048(f64); }

class GpuShortLengths : public testing::Test {
  void SetUp() override { SKIP_WITHOUT_GPU(); }
};

TEST_F(GpuShortLengths, ComplexContiguous) { check_some_short_lengths_on_gpu(contiguous, {c64, c128}); }
TEST_F(GpuShortLengths, ComplexStrided) { check_some_short_lengths_on_gpu(strided, {c64, c128}); }
TEST_F(GpuShortLengths, RealContiguous) { check_some_short_lengths_on_gpu(contiguous, {f32, f64}); }
TEST_F(GpuShortLengths, RealStrided) { check_some_short_lengths_on_gpu(strided, {f32, f64}); }

Indices long_lengths() {
  Indices lengths{478,  1009, 4097,  10007, 20014,  65537,           // With a prime factor above 13.
                  2187, 2401, 14641, 15625, 28561,  177147, 255255,  // Odd: prime powers, and 3 x 5 x 7 x 11 x 13 x 17.
                  1000, 2310, 12288, 30030, 100000, 1000000};
  for (Index length = 512; length <= 1 << 20; length *= 2) lengths.push_back(length);
  return lengths;
}

/// One line, and for all but the longest also three strided lines in place.
std::vector<Fft> long_transforms(Index length, Device device) {
  std::vector<Fft> transforms;
  for (const Type type : {c128, f64}) {
    transforms.push_back({.input = Field::whole({length}, Team::self(), {.device = device}), .type = type});
    if (length > 65537) continue;
    transforms.push_back(strided(length, 3, type, device));
    transforms.back().in_place = true;
  }
  return transforms;
}

using LongLengths = testing::TestWithParam<Index>;

TEST_P(LongLengths, OnEachTarget) {
  for (const Fft& fft : long_transforms(GetParam(), host)) expect_right_on_each_target(fft);
}

TEST_P(LongLengths, OnGpu) {
  SKIP_WITHOUT_GPU();
  for (const Fft& fft : long_transforms(GetParam(), gpu())) expect_right_in_each_precision(fft);
}

INSTANTIATE_TEST_SUITE_P(, LongLengths, testing::ValuesIn(long_lengths()), testing::PrintToStringParamName());

/// The parameter is an octave, from which a complex and a real length are drawn.
class SampledLengths : public testing::TestWithParam<int> {
 protected:
  static void check(Device device, int cases, Index batch) {
    for_each_seed(cases, [&](Seed seed) {
      Random random(seed);
      return std::ranges::all_of(std::array{c128, f64}, [&](Type type) {
        return expect_right(
            Lines{.length = draw_length(random, GetParam()), .type = type, .device = device, .batch = batch}, seed);
      });
    });
  }
};

TEST_P(SampledLengths, OnCpu) { check(host, GetParam() < 14 ? 4 : 1, GetParam() < 17 ? 3 : 0); }

TEST_P(SampledLengths, OnGpu) {
  SKIP_WITHOUT_GPU();
  check(gpu(), 1, GetParam() < 11 ? 19 : 0);
}

INSTANTIATE_TEST_SUITE_P(, SampledLengths, testing::Range(8, 20), testing::PrintToStringParamName());

}  // namespace
}  // namespace brickfield::test
