#include <gtest/gtest.h>

#include <limits>
#include <numbers>

#include "steps/scalar_steps.hpp"

namespace brickfield::test {
namespace {

long double exact_sine(int k, int n) {
  // Nearest the closest zero, where the angle's own rounding is small beside the result.
  const long halves = std::lround(2.0 * k / n);
  const long double sine = std::sin(std::numbers::pi_v<long double> * static_cast<long double>(2 * k - halves * n) / n);
  return halves % 2 == 0 ? sine : -sine;
}

/// Whether no other double is nearer, as far as a long double can tell.
testing::AssertionResult is_rounded(double value, long double exact) {
  const double neighbour = std::nextafter(value, exact > value ? 2.0 : -2.0);
  const long double doubt = 4 * std::numeric_limits<long double>::epsilon() * std::abs(exact);
  if (std::abs(value - exact) <= std::abs(neighbour - exact) + doubt) return testing::AssertionSuccess();
  return testing::AssertionFailure() << value << " is off by " << value - exact;
}

TEST(Sines, AreCorrectlyRounded) {
  for (int n = 1; n <= 128; ++n) {
    for (int k = -n; k <= 2 * n; ++k)
      ASSERT_TRUE(is_rounded(scalar::sin_turn(k, n), exact_sine(k, n))) << k << " of " << n;
  }
}

TEST(Sines, AreCorrectlyRoundedAtCompileTime) {
  scalar::unrolled<32>([](auto k) {
    EXPECT_TRUE(is_rounded(scalar::sine<k.value, 31>, exact_sine(k, 31))) << k;
    EXPECT_TRUE(is_rounded(scalar::cosine<k.value, 32>, exact_sine(8 - k, 32))) << k;
  });
}

}  // namespace
}  // namespace brickfield::test
