#include "support/line_kind.hpp"

namespace brickfield::test {
namespace {

using LineTransform = std::function<void(Values&)>;

constexpr Index longest_cheap_sum = 64;
constexpr Complex imaginary_unit{0, 1};

Kind inverse_of(Kind kind) {
  if (kind == Kind::dct2) return Kind::dct3;
  if (kind == Kind::dct3) return Kind::dct2;
  if (kind == Kind::dst2) return Kind::dst3;
  if (kind == Kind::dst3) return Kind::dst2;
  return kind;
}

/// The factor of input `j` in output `k`. `roots` has four entries for each point of the logical size.
long double coefficient(Kind kind, Direction direction, Index n, Index j, Index k, const Values& roots) {
  const auto count = static_cast<Index>(roots.size());
  const auto cos_pi = [&](Index over, Index under) { return roots[over * (count / (2 * under)) % count].real(); };
  const auto sin_pi = [&](Index over, Index under) { return -roots[over * (count / (2 * under)) % count].imag(); };
  const long double alternating = k % 2 == 0 ? 1 : -1;
  switch (kind) {
    case Kind::dct1:
      if (j == 0) return 1;
      return j == n - 1 ? alternating : 2 * cos_pi(j * k, n - 1);
    case Kind::dct2:
      return 2 * cos_pi((2 * j + 1) * k, 2 * n);
    case Kind::dct3:
      return j == 0 ? 1 : 2 * cos_pi(j * (2 * k + 1), 2 * n);
    case Kind::dct4:
      return 2 * cos_pi((2 * j + 1) * (2 * k + 1), 4 * n);
    case Kind::dst1:
      return 2 * sin_pi((j + 1) * (k + 1), n + 1);
    case Kind::dst2:
      return 2 * sin_pi((2 * j + 1) * (k + 1), 2 * n);
    case Kind::dst3:
      return j == n - 1 ? alternating : 2 * sin_pi((j + 1) * (2 * k + 1), 2 * n);
    case Kind::dst4:
      return 2 * sin_pi((2 * j + 1) * (2 * k + 1), 4 * n);
    case Kind::hartley:
      return cos_pi(2 * j * k, n) + sin_pi(2 * j * k, n);
    default:
      if (direction == Direction::forward) return 2 * k <= n ? cos_pi(2 * j * k, n) : -sin_pi(2 * j * (n - k), n);
      if (j == 0 || 2 * j == n) return cos_pi(2 * j * k, n);
      return 2 * j < n ? 2 * cos_pi(2 * j * k, n) : -2 * sin_pi(2 * (n - j) * k, n);
  }
}

LineTransform by_sum(Kind kind, Direction direction, Index n) {
  Values roots(4 * logical_size(kind, n));
  for (std::size_t k = 0; k < roots.size(); ++k) roots[k] = root(k, roots.size());
  std::vector<long double> matrix(n * n);
  for (Index k = 0; k < n; ++k) {
    for (Index j = 0; j < n; ++j) matrix[k * n + j] = coefficient(kind, direction, n, j, k, roots);
  }
  return [n, matrix](Values& line) {
    const Values x = line;
    for (Index k = 0; k < n; ++k) {
      Complex sum = 0;
      for (Index j = 0; j < n; ++j) sum += matrix[k * n + j] * x[j];
      line[k] = sum;
    }
  };
}

/// A cosine or sine transform is the DFT of the line and its mirror image, with point `j` at `j + input_shift / 2` and
/// frequency `k` at `k + output_shift / 2`.
struct Symmetry {
  bool odd;
  Index input_shift;
  Index output_shift;
};

Symmetry symmetry_of(Kind kind) {
  const bool odd = kind >= Kind::dst1;
  const Index on_a_point = odd ? 2 : 0;
  const int type = 1 + static_cast<int>(kind) - static_cast<int>(odd ? Kind::dst1 : Kind::dct1);
  return {odd, type % 2 == 0 ? 1 : on_a_point, type > 2 ? 1 : on_a_point};
}

LineTransform by_extension(Kind kind, Index n) {
  const Index period = logical_size(kind, n);
  const Symmetry symmetry = symmetry_of(kind);
  const auto turn = [period](Index quarters) { return root(quarters + 4 * period, 4 * period); };
  Values before(n);
  Values before_mirrored(n);
  Values after(n);
  for (Index j = 0; j < n; ++j) {
    const Index twice = 2 * j + symmetry.input_shift;
    const long double share = twice == 0 || twice == period ? 0.5 : 1;  // A point on a mirror is its own image.
    before[j] = share * turn(2 * j * symmetry.output_shift);
    before_mirrored[j] = (symmetry.odd ? -share : share) * turn(2 * (j - twice) * symmetry.output_shift);
    after[j] = turn(symmetry.input_shift * (2 * j + symmetry.output_shift));
    if (symmetry.odd) after[j] *= imaginary_unit;
  }
  return [=, dft = LineDft(period, Method::fast)](Values& line) mutable {
    Values extended(period);
    for (Index j = 0; j < n; ++j) {
      extended[j] += line[j] * before[j];
      extended[(period - j - symmetry.input_shift) % period] += line[j] * before_mirrored[j];
    }
    dft(extended);
    for (Index k = 0; k < n; ++k) line[k] = extended[k] * after[k];
  };
}

/// Half-complex forward and Hartley: the even and odd parts of the DFT are the cosine and sine sums.
LineTransform by_parity(Kind kind, Index n) {
  return [=, dft = LineDft(n, Method::fast)](Values& line) mutable {
    Values spectrum = line;
    dft(spectrum);
    for (Index k = 0; k < n; ++k) {
      const Complex cosines = (spectrum[k] + spectrum[(n - k) % n]) / 2.0L;
      const Complex sines = (spectrum[k] - spectrum[(n - k) % n]) * imaginary_unit / 2.0L;
      line[k] = 2 * k <= n ? cosines : sines;
      if (kind == Kind::hartley) line[k] = cosines + sines;
    }
  };
}

/// Half-complex backward: the forward DFT of the reversed spectrum.
LineTransform by_unpacking(Index n) {
  return [=, dft = LineDft(n, Method::fast)](Values& line) mutable {
    for (Index k = 1; 2 * k < n; ++k) {
      const Complex imaginary = line[n - k] * imaginary_unit;
      line[n - k] = line[k] + imaginary;
      line[k] -= imaginary;
    }
    dft(line);
  };
}

}  // namespace

Index logical_size(Kind kind, Index length) {
  if (kind == Kind::none || kind == Kind::whole) return 1;
  if (kind == Kind::dft || kind == Kind::halfcomplex || kind == Kind::hartley) return length;
  if (kind == Kind::dct1) return 2 * (length - 1);
  return kind == Kind::dst1 ? 2 * (length + 1) : 2 * length;
}

LineTransform line_transform(Kind kind, Direction direction, Index length, Method method) {
  if (direction == Direction::backward) kind = inverse_of(kind);
  if (method == Method::sum || (method == Method::cheapest && length <= longest_cheap_sum)) {
    return by_sum(kind, direction, length);
  }
  if (kind == Kind::halfcomplex && direction == Direction::backward) return by_unpacking(length);
  return kind == Kind::halfcomplex || kind == Kind::hartley ? by_parity(kind, length) : by_extension(kind, length);
}

}  // namespace brickfield::test
