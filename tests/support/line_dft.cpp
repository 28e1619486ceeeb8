#include "support/line_dft.hpp"

#include <algorithm>
#include <bit>
#include <numbers>
#include <span>

namespace brickfield::test {
namespace {

constexpr std::size_t longest_cheap_sum = 64;

/// The product, without the standard operator's slow care for infinities.
Complex times(const Complex& a, const Complex& b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

/// Entry `m + j` is `root(j, 2 m)`, for each power of two `m` below `n` and each `j` below `m`.
Values roots_by_level(std::size_t n) {
  Values roots(n);
  for (std::size_t j = 0; j < n / 2; ++j) roots[n / 2 + j] = root(j, n);
  for (std::size_t i = n / 2; i-- > 1;) roots[i] = roots[2 * i];
  return roots;
}

/// The forward transform, left in bit-reversed order.
void scramble(std::span<Complex> x, const Values& roots) {
  const std::size_t m = x.size() / 2;
  for (std::size_t j = 0; j < m; ++j) {
    const Complex difference = x[j] - x[m + j];
    x[j] += x[m + j];
    x[m + j] = times(difference, roots[m + j]);
  }
  if (m <= 1) return;
  scramble(x.first(m), roots);
  scramble(x.last(m), roots);
}

/// The backward transform of values in bit-reversed order.
void unscramble(std::span<Complex> x, const Values& roots) {
  const std::size_t m = x.size() / 2;
  if (m > 1) {
    unscramble(x.first(m), roots);
    unscramble(x.last(m), roots);
  }
  for (std::size_t j = 0; j < m; ++j) {
    const Complex turned = times(x[m + j], std::conj(roots[m + j]));
    x[m + j] = x[j] - turned;
    x[j] += turned;
  }
}

}  // namespace

// Whole quarter turns and an angle of at most an eighth.
Complex root(std::size_t k, std::size_t n) {
  const std::size_t quarters = (8 * (k % n) + n) / (2 * n);
  const long double rest = static_cast<long double>(4 * (k % n)) - static_cast<long double>(quarters * n);
  Complex value = std::polar(1.0L, -std::numbers::pi_v<long double> * rest / static_cast<long double>(2 * n));
  for (std::size_t turn = 0; turn < quarters; ++turn) value = {value.imag(), -value.real()};
  return value;
}

LineDft::LineDft(std::size_t length, Method method) {
  const bool power_of_two = std::has_single_bit(length);
  if (method == Method::sum || (method == Method::cheapest && !power_of_two && length <= longest_cheap_sum)) {
    transform_ = &LineDft::by_sum;
    for (std::size_t k = 0; k < length; ++k) roots_.push_back(root(k, length));
  } else if (power_of_two) {
    transform_ = &LineDft::by_radix_2;
    roots_ = roots_by_level(length);
  } else {
    transform_ = &LineDft::by_chirp;
    const std::size_t padded = std::bit_ceil(2 * length - 1);
    roots_ = roots_by_level(padded);
    filter_.resize(padded);
    for (std::size_t j = 0; j < length; ++j) {
      chirp_.push_back(root(j * j, 2 * length));
      filter_[j] = filter_[(padded - j) % padded] = std::conj(chirp_[j]) / static_cast<long double>(padded);
    }
    scramble(filter_, roots_);
  }
}

void LineDft::operator()(Values& line) { (this->*transform_)(line); }

void LineDft::by_sum(Values& line) {
  const std::size_t n = line.size();
  work_ = line;
  for (std::size_t k = 0; k < n; ++k) {
    Complex sum = 0;
    std::size_t jk = 0;
    for (const Complex& value : work_) {
      sum += times(value, roots_[jk]);
      jk = jk + k < n ? jk + k : jk + k - n;
    }
    line[k] = sum;
  }
}

void LineDft::by_radix_2(Values& line) {
  scramble(line, roots_);
  std::size_t reversed = 0;
  for (std::size_t k = 1; k < line.size(); ++k) {
    std::size_t bit = line.size() / 2;
    for (; (reversed & bit) != 0; bit /= 2) reversed ^= bit;
    reversed |= bit;
    if (k < reversed) std::swap(line[k], line[reversed]);
  }
}

// Since 2 j k = j^2 + k^2 - (k - j)^2, the sum is a convolution between two multiplications by the chirp.
void LineDft::by_chirp(Values& line) {
  work_.assign(filter_.size(), 0);
  for (std::size_t j = 0; j < line.size(); ++j) work_[j] = times(line[j], chirp_[j]);
  scramble(work_, roots_);
  for (std::size_t k = 0; k < work_.size(); ++k) work_[k] = times(work_[k], filter_[k]);
  unscramble(work_, roots_);
  for (std::size_t k = 0; k < line.size(); ++k) line[k] = times(work_[k], chirp_[k]);
}

}  // namespace brickfield::test
