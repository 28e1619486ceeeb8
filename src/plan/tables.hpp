#pragma once

#include <complex>
#include <vector>

#include "plan/pass.hpp"

namespace brickfield {

/// Constants are computed in extended precision and rounded once, by the back end that uses them.
using Exact = std::complex<long double>;

/// `exp(-2 pi i k / n)`.
Exact root(Index k, Index n);

/// Many roots of one order, each as the product of two from tables of about `sqrt(order)` entries.
class Roots {
 public:
  explicit Roots(Index order);

  /// For `0 <= k < order`.
  Exact operator()(Index k) const {
    const Exact a = coarse[k >> shift];
    const Exact b = fine[k & ((Index{1} << shift) - 1)];
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
  }

  static int shift_for(Index order);

  /// The entries in both tables.
  static Index size(Index order);

  int shift;
  std::vector<Exact> coarse;  ///< The roots `k << shift`.
  std::vector<Exact> fine;    ///< The roots below `1 << shift`.
};

/// The twiddles after a stage of `radix` that leaves blocks of `rest` points: for output `k > 0` of the butterfly at
/// `j < rest`, entry `j * (radix - 1) + k - 1`.
std::vector<Exact> stage_twiddles(int radix, Index rest);

/// `exp(-pi i j^2 / length)` for `j < length`.
std::vector<Exact> chirp(Index length);

/// The DFT of the conjugate chirp, continued evenly to `padded` points, divided by `padded`.
std::vector<Exact> chirp_spectrum(Index length, Index padded);

/// The powers of a generator modulo `prime`: the order in which Rader's method takes the points other than 0.
Indices rader_order(Index prime);

/// The DFT of what it convolves them with, divided by their number.
std::vector<Exact> rader_spectrum(Index prime);

/// The factors of `mix_mirrored` for `length` real points, for `k < count`.
std::vector<Exact> mirror_factors(Index length, Index count, bool inverse);

/// How often each entry of the half spectrum of `length` real points occurs in their whole spectrum.
std::vector<Exact> hermitian_weights(Index length);

/// The table of a mirror pass has the first `mirror_period` of its factors, and then what multiplies them in each
/// period.
inline constexpr Index mirror_period = 2048;

/// The factors of a pass's `multiply`: `multiplier_size` of them.
std::vector<Exact> multiplier(const Pass& pass);
Index multiplier_size(const Pass& pass);

/// Real and imaginary parts in turn, rounded to `T`.
template <class T>
std::vector<T> rounded(const std::vector<Exact>& values) {
  std::vector<T> parts;
  parts.reserve(2 * values.size());
  for (const Exact& value : values) {
    parts.push_back(static_cast<T>(value.real()));
    parts.push_back(static_cast<T>(value.imag()));
  }
  return parts;
}

}  // namespace brickfield
