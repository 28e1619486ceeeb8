#include <gtest/gtest.h>

#include "plan/tables.hpp"
#include "steps/scalar_steps.hpp"
#include "support/reference.hpp"
#include "support/sample.hpp"

namespace brickfield::test {
namespace {

const Indices lengths{4, 6, 8, 10, 30, 64, 90};

Values pairs_of(const Values& reals) {
  Values pairs(reals.size() / 2);
  for (std::size_t j = 0; j < pairs.size(); ++j) pairs[j] = {reals[2 * j].real(), reals[2 * j + 1].real()};
  return pairs;
}

Values mirrored(const Values& input, Index length, bool inverse) {
  const auto reader = [](const Values& values) {
    return [&values](Index i) {
      return scalar::Complex<double>{static_cast<double>(values.at(i).real()),
                                     static_cast<double>(values.at(i).imag())};
    };
  };
  const Values factors = mirror_factors(length, length / 4 + 1, inverse);
  Values output(length / 2 + (inverse ? 0 : 1));
  for (Index k = 0; k < std::ssize(output); ++k) {
    const Index near = std::min(k, length / 2 - k);
    const auto pair = scalar::mirrored_pair<double>(near, length / 2, inverse, reader(input), reader(factors)(near));
    const auto [re, im] = near == k ? pair.low : pair.high;
    output[k] = {re, im};
  }
  return output;
}

TEST(Mirror, TurnsTheDftOfPairsIntoTheHalfSpectrum) {
  Random random(1);
  for (const Index length : lengths) {
    const Sample sample = draw_sample(random, {length}, {0}, f64, Direction::forward);
    const Values packed = dft(pairs_of(sample.source), {length / 2}, {0}, Direction::forward);
    EXPECT_LE(relative_error(mirrored(packed, length, false), sample.expected), error_bound(f64, 1)) << length;
  }
}

TEST(Mirror, TurnsAnyHalfSpectrumIntoTheDftOfPairs) {
  Random random(1);
  for (const Index length : lengths) {
    const Sample sample = draw_sample(random, {length}, {0}, f64, Direction::backward);
    const Values pairs = dft(mirrored(sample.source, length, true), {length / 2}, {0}, Direction::backward);
    EXPECT_LE(relative_error(pairs, pairs_of(sample.expected)), error_bound(f64, 1)) << length;
  }
}

}  // namespace
}  // namespace brickfield::test
