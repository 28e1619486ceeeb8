#include "harness/draw.hpp"

#include <bit>
#include <cmath>

#include "harness/noise.hpp"

namespace bench {
namespace {

Index largest_prime_factor(Index length) {
  for (Index factor = 2; factor * factor <= length; ++factor) {
    while (length % factor == 0 && length > factor) length /= factor;
  }
  return length;
}

bool admits(Factors factors, Index length) {
  const Index largest = largest_prime_factor(length);
  if (factors == Factors::small) return largest <= 13;
  return largest > 13 && (factors == Factors::large || largest == length);
}

}  // namespace

Indices draw_shape(const Family& family, std::uint64_t seed) {
  const double least = std::log2(family.least_points);
  const double most = std::log2(family.most_points);
  std::uint64_t draws = 0;
  while (true) {
    const double log_edge = std::lerp(least, most, (random_real(seed, draws++) + 1) / 2) / family.axes;
    Indices shape(family.axes);
    for (Index& extent : shape) {
      extent = std::llround(std::exp2(log_edge + 0.6 * random_real(seed, draws++)));
      while (!admits(family.factors, extent)) ++extent;
    }
    const Index points = product(shape);
    const bool in_range = family.least_points <= points && points <= family.most_points;
    if (in_range && !std::has_single_bit(static_cast<std::uint64_t>(points))) return shape;
  }
}

}  // namespace bench
