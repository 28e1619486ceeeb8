#include "support/reference.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <numbers>

#include "support/sample.hpp"

namespace brickfield::test {
namespace {

/// A hundredth of the rounding of a double, so that the reference's own error never decides a test.
constexpr double negligible = std::numeric_limits<double>::epsilon() / 100;

TEST(Reference, TheSumTurnsAnImpulseIntoAPlaneWave) {
  const Indices shape{3, 2, 5};
  Values impulse(30);
  impulse[1 * 10 + 1 * 5 + 2] = 1;
  Values wave(30);
  for (int a = 0; a < 3; ++a) {
    for (int c = 0; c < 5; ++c) {
      wave[a * 10 + 5 + c] = std::polar(1.0L, -2 * std::numbers::pi_v<long double> * (a / 3.0L + 2 * c / 5.0L));
    }
  }
  EXPECT_LE(relative_error(dft(impulse, shape, {2, 0}, Direction::forward, Method::sum), wave), negligible);
  for (Complex& value : wave) value = std::conj(value);
  EXPECT_LE(relative_error(dft(impulse, shape, {2, 0}, Direction::backward, Method::sum), wave), negligible);
}

TEST(Reference, TheFastMethodAgreesWithTheSum) {
  Indices lengths{256, 1000, 1009, 2048, 4097};
  for (Index n = 1; n <= 130; ++n) lengths.push_back(n);
  for (const Index n : lengths) {
    Random random(n);
    const Values line = draw_values(random, n, c128);
    EXPECT_LE(relative_error(dft(line, {n}, {0}, Direction::forward, Method::fast),
                             dft(line, {n}, {0}, Direction::forward, Method::sum)),
              negligible)
        << "length " << n;
  }
}

TEST(Reference, ARealTransformHalvesTheLastAxisListed) {
  const Values signal{1, 2, 0, -1, 3, 5, 4, 1};
  const Values spectrum{15, 1, {-5, 6}, {1, 2}, 7, -7};
  EXPECT_EQ(spectrum_shape({4, 2}, {1, 0}, f64), (Indices{3, 2}));
  EXPECT_LE(relative_error(real_to_complex(signal, {4, 2}, {1, 0}), spectrum), negligible);
}

TEST(Reference, TheWayBackIgnoresImpossibleImaginaryParts) {
  EXPECT_LE(relative_error(complex_to_real({{1, 9}, {2, 3}, {4, -7}}, {4}, {0}), {9, -9, 1, 3}), negligible);
  const long double root_3 = std::numbers::sqrt3_v<long double>;
  EXPECT_LE(relative_error(complex_to_real({{1, 9}, {2, 1}}, {3}, {0}), {5, -1 - root_3, -1 + root_3}), negligible);
}

TEST(Reference, TheBoundGrowsWithTheRootOfTheLogarithm) {
  EXPECT_EQ(error_bound(f64, 1), 2 * 0x1p-52);
  EXPECT_EQ(error_bound(c64, 65536), 6 * 0x1p-23);
}

}  // namespace
}  // namespace brickfield::test
