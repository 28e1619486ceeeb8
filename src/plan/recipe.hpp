#pragma once

#include <string>
#include <vector>

#include "plan/machine.hpp"

namespace brickfield {

/// Whether a CPU whose registers hold so many complex vectors has a butterfly of its own for a radix.
constexpr bool is_unrolled(Index radix, int registers) {
  return radix <= 16 || (registers >= 32 && (radix == 20 || radix == 25 || radix == 32));
}

/// The largest such radix. One loop serves the other primes up to `cpu_looped_radix`.
inline constexpr int cpu_unrolled_radix = 32;
inline constexpr int cpu_looped_radix = 113;

/// A lone line of up to this many points is one butterfly on scalars.
inline constexpr int cpu_scalar_radix = 16;

/// How a line is transformed inside a tile: in place, by decimation in frequency.
///
/// Each radix is a stage of butterflies, the first over the highest digit of the index. What is left, blocks of `chirp`
/// neighbours, goes by a cyclic convolution of length `padded`: Rader's, or Bluestein's if that is the longer. The
/// result is in digit-reversed order. The number of threads has no say in a recipe, so it never changes a bit.
struct Recipe {
  Index length = 1;
  std::vector<int> radices{};
  Index chirp = 1;
  Index padded = 1;
  std::vector<int> padded_radices{};
  /// For a line with neighbouring points in the SIMD lanes: the first radix, or 1 if there is none to lead.
  int lead = 1;
  /// If the whole of such a line is its chirp: the first of `padded_radices`, which then leads the convolution.
  int padded_lead = 1;
  /// Time for one point, in units of a floating-point instruction.
  double cost = 0;

  /// The points that a line takes while it is transformed.
  Index footprint() const { return is_rader() ? length : length / chirp * padded; }

  bool is_rader() const { return padded < chirp; }

  /// Where output `k` ends up.
  Index position(Index k) const;
};

Recipe choose_recipe(Index length, Type type, const Engine& engine);

/// For a line with neighbouring points in the lanes of an interleaving engine. Its cost counts the lanes that idle.
Recipe choose_led_recipe(Index length, Type type, const Engine& engine);

/// The share of SIMD lanes that `count` items keep busy.
double lane_use(Index count, Index lanes);

/// A length with small factors for Bluestein's method on `length` points.
Index choose_padding(Index length, Type type, const Engine& engine);

/// In increasing order, 1 and `n` included.
Indices divisors(Index n);

/// "16x16", or "2x239 padded to 480".
std::string to_string(const Recipe& recipe);

}  // namespace brickfield
