#pragma once

#include <array>
#include <complex>
#include <vector>

#include "plan/pass.hpp"

namespace brickfield {

/// Evenly spaced points of a real line that are evenly spaced numbers of a complex one, where number `2 j` is the real
/// part of entry `j` and `2 j + 1` its imaginary part.
///
/// For `p < count`, number `first + p * gap` is `sign` times point `start + p * step`.
struct Strand {
  Index count = 0;
  Index first = 0, gap = 1;
  Index start = 0, step = 1;
  int sign = 1;
};

/// How a real line becomes the input of a complex DFT, or is taken from its output. Going in, the steps are strands,
/// factors, mirror; coming out they are the reverse.
struct Weave {
  /// Going in, the first begins at number 0, and the numbers that neither reaches are zeros.
  std::array<Strand, 2> strands{};
  /// The complex entries that the strands lie in: one more than the DFT has if it `mirrors`.
  Index entries = 0;
  /// Whether entry `k` is multiplied by entry `k` of `Scheme::factors`.
  bool has_factors = false;
  /// Whether the step of `steps/real.hpp` lies between the entries and the DFT.
  bool mirrors = false;
  /// Whether both strands take the same points.
  bool repeats = false;

  bool has_zeros() const { return strands[0].count + strands[1].count < 2 * entries; }

  /// Whether the strands alone make each number once.
  bool is_permutation() const;
};

/// A real kind as one complex DFT, with a weave on each side. Each line is transformed by itself, so none can spoil
/// its neighbours.
class Scheme {
 public:
  /// For `length` points, two at least. With `backward`, the inverse of the kind.
  Scheme(Kind kind, Index length, bool backward);

  /// For a weave that has factors, one for each of its entries.
  std::vector<std::complex<long double>> factors(bool going_in) const;

  /// The DFT between the weaves of a transform, with the mirror step if there is one.
  Transform core(const Transform& transform) const {
    const bool is_real = in.mirrors || out.mirrors;
    return {transform.axis, is_real, transform.recipe, is_real ? 2 * points : points};
  }

  /// The length and the direction of the DFT.
  Index points = 0;
  bool inverse = false;
  Weave in;
  Weave out;

 private:
  void through_real_dft(Index period, const std::array<Strand, 2>& signal, const std::array<Strand, 2>& spectrum);
  void through_complex_dft();
  std::complex<long double> spectrum_factor(Index k, const std::complex<long double>& turn) const;

  Kind kind_;
  Index length_;
};

/// What a real kind does to a line of one point.
double gain_of_one_point(Kind kind, bool backward);

/// The factor by which a kind and its inverse multiply a line.
Index round_trip_gain(Kind kind, Index length);

}  // namespace brickfield
