#include "plan/tables.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "plan/harness/interpreter.hpp"
#include "support/random.hpp"
#include "support/reference.hpp"

namespace brickfield::test {
namespace {

/// The reference takes an angle of up to a whole turn, which alone may be off by 4 of these.
constexpr long double tolerance = 16 * std::numeric_limits<long double>::epsilon();

testing::AssertionResult is_root(const Exact& value, Index k, Index n) {
  const long double error = std::abs(value - unit_root(k, n));
  if (error <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "root " << k << " of " << n << " is off by " << error;
}

TEST(Tables, QuarterTurnsAreExact) {
  for (const Index quarter : {Index{1}, Index{3}, Index{1001}, Index{1} << 40}) {
    EXPECT_EQ(root(0, 4 * quarter), Exact(1, 0));
    EXPECT_EQ(root(quarter, 4 * quarter), Exact(0, -1));
    EXPECT_EQ(root(2 * quarter, 4 * quarter), Exact(-1, 0));
    EXPECT_EQ(root(3 * quarter, 4 * quarter), Exact(0, 1));
  }
}

TEST(Tables, RootsOfAnyOrder) {
  Random random(1);
  for (const Index order : Indices{1, 2, 3, 7, 64, 255, 1000, 65'537, Index{1} << 30, 5'000'000'029}) {
    const Roots roots(order);
    EXPECT_EQ(std::ssize(roots.coarse) + std::ssize(roots.fine), Roots::size(order));
    for (int i = 0; i < 500; ++i) {
      const Index k = i == 0 ? order - 1 : random.between(0, order - 1);
      ASSERT_TRUE(is_root(root(k, order), k, order));
      ASSERT_TRUE(is_root(roots(k), k, order));
    }
  }
}

TEST(Tables, StageTwiddles) {
  for (const int radix : {2, 5, 16}) {
    for (const Index rest : {1, 6, 49}) {
      const std::vector<Exact> table = stage_twiddles(radix, rest);
      ASSERT_EQ(std::ssize(table), rest * (radix - 1));
      for (Index j = 0; j < rest; ++j) {
        for (Index k = 1; k < radix; ++k) ASSERT_TRUE(is_root(table[j * (radix - 1) + k - 1], j * k, radix * rest));
      }
    }
  }
}

TEST(Tables, AChirpIsAsAccurateAtItsEndAsAtItsStart) {
  for (const Index length : {1, 2, 127, 100'003}) {
    const std::vector<Exact> table = chirp(length);
    ASSERT_EQ(std::ssize(table), length);
    for (Index j = 0; j < length; ++j) ASSERT_TRUE(is_root(table[j], j * j, 2 * length));
  }
}

TEST(Tables, AChirpAndItsSpectrumGiveTheDft) {
  Random random(1);
  for (const auto& [length, padded] : {std::pair<Index, Index>{17, 32}, {37, 75}, {127, 252}, {239, 480}}) {
    const std::vector<Exact> factors = chirp(length);
    const std::vector<Exact> spectrum = chirp_spectrum(length, padded);
    Values signal(length);
    Values work(padded);
    for (Index j = 0; j < length; ++j) {
      signal[j] = random.gaussian();
      work[j] = signal[j] * factors[j];
    }
    work = dft(work, {padded}, {0}, Direction::forward);
    for (Index k = 0; k < padded; ++k) work[k] *= spectrum.at(k);
    work = dft(work, {padded}, {0}, Direction::backward);
    work.resize(length);
    for (Index k = 0; k < length; ++k) work[k] *= factors[k];
    EXPECT_LE(relative_error(work, dft(signal, {length}, {0}, Direction::forward)), tolerance) << length;
  }
}

TEST(Tables, MirrorFactors) {
  for (const Index length : {4, 6, 90, 1024}) {
    const Index count = length / 4 + 1;
    const std::vector<Exact> forward = mirror_factors(length, count, false);
    const std::vector<Exact> backward = mirror_factors(length, count, true);
    for (Index k = 0; k < count; ++k) {
      ASSERT_TRUE(is_root(forward.at(k) * Exact(0, 2), k, length));
      ASSERT_TRUE(is_root(std::conj(backward.at(k)) * Exact(0, 1), k, length));
    }
  }
}

}  // namespace
}  // namespace brickfield::test
