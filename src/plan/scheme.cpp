#include "plan/scheme.hpp"

#include <numbers>

#include "plan/tables.hpp"

namespace brickfield {
namespace {

/// The kinds of type III are those of type II, backward.
bool is_third(Kind kind) { return kind == Kind::dct3 || kind == Kind::dst3; }

bool is_sine(Kind kind) { return kind >= Kind::dst1 && kind <= Kind::dst4; }

/// Makhoul's order: the even points, and then the odd ones from the end.
std::array<Strand, 2> even_then_odd(Index n, int odd_sign) {
  const Index even = (n + 1) / 2;
  return {{{even, 0, 1, 0, 2, 1}, {n / 2, even, 1, n / 2 * 2 - 1, -2, odd_sign}}};
}

/// The real parts of a half spectrum from one end of a line, and its imaginary parts from the other.
std::array<Strand, 2> from_both_ends(Index n, bool is_reversed, int imaginary_sign) {
  const Index step = is_reversed ? -1 : 1;
  return {{{n / 2 + 1, 0, 2, is_reversed ? n - 1 : 0, step, 1},
           {(n - 1) / 2, 3, 2, is_reversed ? 0 : n - 1, -step, imaginary_sign}}};
}

/// Puts each number into the real part of an entry of its own.
std::array<Strand, 2> widened(std::array<Strand, 2> strands) {
  for (Strand& strand : strands) {
    strand.first *= 2;
    strand.gap *= 2;
  }
  return strands;
}

}  // namespace

bool Weave::is_permutation() const {
  return !has_factors && !mirrors && !has_zeros() && strands[0].sign > 0 && strands[1].sign > 0 && !repeats;
}

Scheme::Scheme(Kind kind, Index length, bool backward) : kind_(kind), length_(length) {
  const Index n = length;
  const Strand whole{.count = n};
  switch (kind) {
    case Kind::dct1:  // The even continuation has a real spectrum.
      through_real_dft(2 * n - 2, {whole, {n - 2, n, 1, n - 2, -1, 1}}, {{{n, 0, 2}, {}}});
      break;
    case Kind::dst1:  // The odd one, begun a point late, has an imaginary one.
      through_real_dft(2 * n + 2, {whole, {n, n + 1, 1, n - 1, -1, -1}}, {{{n, 3, 2, 0, 1, -1}, {}}});
      break;
    case Kind::dct4:
    case Kind::dst4:
      through_complex_dft();
      break;
    case Kind::halfcomplex:
    case Kind::hartley:
      inverse = backward && kind == Kind::halfcomplex;
      through_real_dft(n, {whole, {}}, from_both_ends(n, false, 1));
      break;
    default:
      inverse = backward != is_third(kind);
      through_real_dft(n, even_then_odd(n, is_sine(kind) ? -1 : 1), from_both_ends(n, is_sine(kind), -1));
  }
}

void Scheme::through_real_dft(Index period, const std::array<Strand, 2>& signal,
                              const std::array<Strand, 2>& spectrum) {
  points = packed_length(period);
  const bool is_packed = points < period;
  const bool is_bare = kind_ == Kind::dct1 || kind_ == Kind::halfcomplex;
  in = {is_packed ? signal : widened(signal), points, false, false, period > length_};
  out = {spectrum, is_packed ? points + 1 : points, !is_bare || (inverse && !is_packed), is_packed};
  if (inverse) std::swap(in, out);
}

void Scheme::through_complex_dft() {
  const Index n = length_;
  points = packed_length(n);
  const bool is_sine = kind_ == Kind::dst4;
  if (points == n) {
    in = {widened(even_then_odd(n, is_sine ? 1 : -1)), n, true};
    out = {{{{n, is_sine ? 1 : 0, 2, 0, 1, is_sine ? -1 : 1}, {}}}, n, true};
    return;
  }
  const Strand rising{points, 0, 2, 0, 2, 1};
  const Strand falling{points, 1, 2, n - 1, -2, 1};
  in = out = {{rising, falling}, points, true};
  if (is_sine) {  // The cosine transform of the reversed line, with every other sign changed.
    std::swap(in.strands[0].start, in.strands[1].start);
    std::swap(in.strands[0].step, in.strands[1].step);
  } else {
    out.strands[1].sign = -1;
  }
}

/// For a kind that goes through a real DFT. `turn` is root `k` of the order that the kind needs.
Exact Scheme::spectrum_factor(Index k, const Exact& turn) const {
  if (kind_ == Kind::dst1) return turn;
  if (kind_ == Kind::hartley) return {1, 1};
  const bool is_bare = kind_ == Kind::halfcomplex;
  if (!inverse) return 2.0L * turn;
  // The strands leave out the imaginary part of the middle entry, which is minus its real part.
  if (2 * k == length_) return is_bare ? 1 : std::numbers::sqrt2_v<long double>;
  // Without a mirror step, the result is the real part of the half spectrum's transform, with inner entries doubled.
  return (is_bare ? Exact{1} : std::conj(turn)) * (k > 0 && !in.mirrors ? 2.0L : 1.0L);
}

std::vector<Exact> Scheme::factors(bool going_in) const {
  const Index n = length_;
  const bool is_fourth = kind_ == Kind::dct4 || kind_ == Kind::dst4;
  const Roots roots(is_fourth ? 8 * n : kind_ == Kind::dst1 ? 2 * n + 2 : 4 * n);
  std::vector<Exact> table((going_in ? in : out).entries);
  for (Index k = 0; k < std::ssize(table); ++k) {
    if (!is_fourth) {
      table[k] = spectrum_factor(k, roots(k));
    } else {
      table[k] = going_in ? roots(4 * k) : 2.0L * roots((points < n ? 4 : 2) * k + 1);
    }
  }
  return table;
}

double gain_of_one_point(Kind kind, bool backward) {
  if (kind == Kind::dct4 || kind == Kind::dst4) return std::numbers::sqrt2;
  if (kind == Kind::dst1) return 2;
  if (kind == Kind::dct2 || kind == Kind::dst2 || is_third(kind)) return backward == is_third(kind) ? 2 : 1;
  return 1;
}

Index round_trip_gain(Kind kind, Index length) {
  if (kind == Kind::dct1) return 2 * length - 2;
  if (kind == Kind::dst1) return 2 * length + 2;
  if (kind >= Kind::none) return 1;
  return kind >= Kind::dct1 && kind <= Kind::dst4 ? 2 * length : length;
}

}  // namespace brickfield
