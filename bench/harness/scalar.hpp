#pragma once

// How the real numbers of an array are stored, for the host and the GPU.

#include <cmath>
#include <cstdint>

#include "harness/noise.hpp"

namespace bench {

/// A 16-bit floating-point number, converted without the library's help. An infinity reads as NaN.
template <int fraction_bits>
class Half {
 public:
  Half() = default;

  /// The nearest to a value that is in range.
  BENCH_ANY_DEVICE explicit Half(double value) {
    int above = 0;
    frexp(fmax(fabs(value), ldexp(1.0, 1 - bias)), &above);
    const auto significand = static_cast<int>(rint(ldexp(fabs(value), fraction_bits + 1 - above)));
    bits_ = (value < 0 ? sign : 0) + (above + bias - 2) * one + significand;
  }

  BENCH_ANY_DEVICE explicit operator double() const {
    const int exponent = bits_ % sign / one;
    if (exponent == 2 * bias + 1) return NAN;
    const double significand = exponent == 0 ? 2 * (bits_ % one) : one + bits_ % one;
    return ldexp(bits_ >= sign ? -significand : significand, exponent - bias - fraction_bits);
  }

 private:
  static constexpr int sign = 1 << 15;
  static constexpr int one = 1 << fraction_bits;
  static constexpr int bias = (1 << (14 - fraction_bits)) - 1;

  std::uint16_t bits_ = 0;
};

/// Calls `work` with `data` as a pointer to the real numbers of `type`.
template <class Work>
auto as_reals(brickfield::Type type, void* data, const Work& work) {
  const brickfield::Type real = brickfield::real_of(type);
  if (real == brickfield::f16) return work(static_cast<Half<10>*>(data));
  if (real == brickfield::bf16) return work(static_cast<Half<7>*>(data));
  if (real == brickfield::f32) return work(static_cast<float*>(data));
  return work(static_cast<double*>(data));
}

/// Where a scalar lies, given its place among interleaved ones. `plane` is the size of each part of planar data, or 0.
BENCH_ANY_DEVICE inline Index stored_at(Index scalar, Index plane) {
  return plane == 0 ? scalar : scalar % 2 * plane + scalar / 2;
}

}  // namespace bench
