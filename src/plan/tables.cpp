#include "plan/tables.hpp"

#include <bit>
#include <numbers>

#include "plan/scheme.hpp"

namespace brickfield {
namespace {

/// The DFT of `n` points that lie `step` apart in `in`, by decimation in time. `n` has only small factors.
void exact_dft(const Exact* in, Exact* out, Index n, Index step, const Roots& roots, Exact* terms) {
  if (n == 1) {
    *out = *in;
    return;
  }
  Index radix = 2;
  while (n % radix != 0) ++radix;
  const Index rest = n / radix;
  for (Index j = 0; j < radix; ++j) exact_dft(in + j * step, out + j * rest, rest, step * radix, roots, terms);

  for (Index k = 0; k < rest; ++k) {
    terms[0] = out[k];
    for (Index j = 1; j < radix; ++j) terms[j] = out[j * rest + k] * roots(j * k * step);
    if (radix == 2) {
      out[k] = terms[0] + terms[1];
      out[rest + k] = terms[0] - terms[1];
      continue;
    }
    for (Index i = 0; i < radix; ++i) {
      Exact sum = terms[0];
      for (Index j = 1; j < radix; ++j) sum += terms[j] * roots(i * j % radix * rest * step);
      out[i * rest + k] = sum;
    }
  }
}

std::vector<Exact> exact_dft(const std::vector<Exact>& values) {
  std::vector<Exact> spectrum(values.size());
  std::vector<Exact> spare(cpu_looped_radix);
  exact_dft(values.data(), spectrum.data(), std::ssize(values), 1, Roots(std::ssize(values)), spare.data());
  return spectrum;
}

/// Root `k * j` of order `high * low` at entry `k * low + j`.
std::vector<Exact> digit_twiddles(Index high, Index low) {
  const Roots roots(high * low);
  std::vector<Exact> table(high * low);
  for (Index i = 0; i < high * low; ++i) table[i] = roots(i / low * (i % low));
  return table;
}

}  // namespace

Exact root(Index k, Index n) {
  // The nearest quarter turn is taken out exactly, so that those roots are exact and the angle left is small.
  const Index quarters = (8 * (k % n) + n) / (2 * n);
  const long double angle = std::numbers::pi_v<long double> * static_cast<long double>(4 * (k % n) - quarters * n) /
                            static_cast<long double>(2 * n);
  Exact value{std::cos(angle), -std::sin(angle)};
  for (Index q = 0; q < quarters; ++q) value = {value.imag(), -value.real()};
  return value;
}

Roots::Roots(Index order) : shift(shift_for(order)) {
  for (Index k = 0; k < order; k += Index{1} << shift) coarse.push_back(root(k, order));
  for (Index k = 0; k < Index{1} << shift; ++k) fine.push_back(root(k, order));
}

int Roots::shift_for(Index order) { return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(order)) / 2); }

Index Roots::size(Index order) {
  const Index fine = Index{1} << shift_for(order);
  return fine + ceil_div(order, fine);
}

std::vector<Exact> stage_twiddles(int radix, Index rest) {
  const Roots roots(radix * rest);
  std::vector<Exact> table;
  table.reserve(rest * (radix - 1));
  for (Index j = 0; j < rest; ++j) {
    for (int k = 1; k < radix; ++k) table.push_back(roots(j * k));
  }
  return table;
}

std::vector<Exact> chirp(Index length) {
  const Roots roots(2 * length);
  std::vector<Exact> table(length);
  for (Index j = 0, square = 0; j < length; square = (square + 2 * j + 1) % (2 * length), ++j) table[j] = roots(square);
  return table;
}

std::vector<Exact> chirp_spectrum(Index length, Index padded) {
  std::vector<Exact> kernel(padded);
  const std::vector<Exact> values = chirp(length);
  for (Index j = 0; j < length; ++j) {
    kernel[j] = kernel[(padded - j) % padded] = std::conj(values[j]) / static_cast<long double>(padded);
  }
  return exact_dft(kernel);
}

Indices rader_order(Index prime) {
  Indices powers;
  for (Index generator = 2; std::ssize(powers) < prime - 1; ++generator) {
    powers.assign(1, 1);
    for (Index power = generator; power != 1; power = power * generator % prime) powers.push_back(power);
  }
  return powers;
}

std::vector<Exact> rader_spectrum(Index prime) {
  const Index count = prime - 1;
  const Indices order = rader_order(prime);
  const Roots roots(prime);
  std::vector<Exact> kernel(count);
  for (Index q = 0; q < count; ++q) kernel[q] = roots(order[(count - q) % count]) / static_cast<long double>(count);
  return exact_dft(kernel);
}

std::vector<Exact> mirror_factors(Index length, Index count, bool inverse) {
  const Roots roots(length);
  std::vector<Exact> table(count);
  for (Index k = 0; k < count; ++k) {
    const Exact w = roots(k % length);
    table[k] = inverse ? Exact{w.imag(), w.real()} : Exact{w.imag() / 2, -w.real() / 2};
  }
  return table;
}

std::vector<Exact> hermitian_weights(Index length) {
  std::vector<Exact> table(length / 2 + 1, 2);
  table.front() = 1;
  if (length % 2 == 0) table.back() = 1;
  return table;
}

Index multiplier_size(const Pass& pass) {
  if (!pass.multiply) return 0;
  const int axis = pass.multiply->axis;
  if (pass.multiply->kind == Multiply::Kind::mirror)
    return mirror_period + pass.multiply->length / 4 / mirror_period + 1;
  return std::min(pass.source.extents[axis], pass.target.extents[axis]);
}

std::vector<Exact> multiplier(const Pass& pass) {
  if (!pass.multiply) return {};
  const Index length = pass.multiply->length;
  std::vector<Exact> table;
  switch (pass.multiply->kind) {
    case Multiply::Kind::mirror:
      table = mirror_factors(length, mirror_period, pass.inverse);
      for (Index k = 0; k <= length / 4; k += mirror_period)
        table.push_back(root(pass.inverse ? length - k : k, length));
      return table;
    case Multiply::Kind::hermitian:
      return hermitian_weights(length);
    case Multiply::Kind::weave_in:
    case Multiply::Kind::weave_out:
      return Scheme(pass.multiply->of, length, pass.inverse).factors(pass.multiply->kind == Multiply::Kind::weave_in);
    case Multiply::Kind::twiddle:
      table = digit_twiddles(length, multiplier_size(pass) / length);
      break;
    case Multiply::Kind::chirp:
      table = chirp(length);
      break;
    case Multiply::Kind::chirp_spectrum:
      table = chirp_spectrum(length, multiplier_size(pass));
      break;
  }
  if (pass.inverse) {
    for (Exact& value : table) value = std::conj(value);
  }
  return table;
}

}  // namespace brickfield
