#include "plan/harness/interpreter.hpp"

#include <numbers>

#include "plan/harness/fault.hpp"
#include "plan/scheme.hpp"
#include "support/buffer.hpp"
#include "support/kinds.hpp"

namespace brickfield::test {
namespace {

struct Data {
  Indices shape;
  Values values;
};

Complex directed(const Pass& pass, const Complex& factor) { return pass.inverse ? std::conj(factor) : factor; }

void apply_transform(const Pass& pass, const Transform& transform, Data& data) {
  const int axis = transform.axis;
  const Direction direction = pass.inverse ? Direction::backward : Direction::forward;
  if (transform.is_woven()) {
    data.values = real_kind(data.values, data.shape, axis, transform.kind, direction);
  } else if (!transform.real) {
    data.values = dft(std::move(data.values), data.shape, {axis}, direction);
  } else if (pass.inverse) {
    data.shape[axis] = pass.target.extents[axis];
    data.values = complex_to_real(data.values, data.shape, {axis});
  } else {
    data.values = real_to_complex(data.values, data.shape, {axis});
    data.shape[axis] = data.shape[axis] / 2 + 1;
  }
}

void apply_twiddle(const Pass& pass, const Twiddle& twiddle, Data& data) {
  for_each_index(data.shape, [&](const Indices& index, Index flat) {
    Index sum = twiddle.bias;
    for (std::size_t a = 0; a < index.size(); ++a) sum += index[a] * twiddle.weights[a];
    data.values[flat] *= directed(pass, unit_root(index[twiddle.axis] * sum, twiddle.order));
  });
}

/// The forward factors for an axis of this extent.
Values forward_factors(const Multiply& multiply, Index extent) {
  const Index n = multiply.length;
  Values factors(extent);
  if (multiply.kind == Multiply::Kind::chirp_spectrum) {
    for (Index j = 1 - n; j < n; ++j) {
      factors[(j + extent) % extent] = std::conj(unit_root(j * j, 2 * n)) / static_cast<long double>(extent);
    }
    return dft(factors, {extent}, {0}, Direction::forward);
  }
  for (Index j = 0; j < extent; ++j) {
    factors[j] = multiply.kind == Multiply::Kind::chirp     ? unit_root(j * j, 2 * n)
                 : multiply.kind == Multiply::Kind::twiddle ? unit_root(j / (extent / n) * (j % (extent / n)), extent)
                                                            : Complex(2 * j % n == 0 ? 1 : 2);
  }
  return factors;
}

/// Those of a weave are the planner's own: the result of the whole schedule judges them.
Values factors_of(const Pass& pass, const Multiply& multiply, Index extent) {
  if (is_real_kind(multiply.of)) {
    return Scheme(multiply.of, multiply.length, pass.inverse).factors(multiply.kind == Multiply::Kind::weave_in);
  }
  Values factors = forward_factors(multiply, extent);
  for (Complex& factor : factors) factor = directed(pass, factor);
  return factors;
}

/// Entry `k` of the half spectrum of a real line from the DFT of its pairs, or the reverse.
Complex mirrored(const Pass& pass, const Complex* line, Index stride, Index k) {
  const Index half = pass.multiply->length / 2;
  const auto entry = [&](Index j) {
    if (!pass.inverse) return line[j % half * stride];
    return j % half == 0 ? Complex(line[j * stride].real()) : line[j * stride];
  };
  const Complex even = entry(k) + std::conj(entry(half - k));
  const Complex odd = entry(k) - std::conj(entry(half - k));
  const Complex sum = even + odd * directed(pass, Complex(0, -1) * unit_root(k, 2 * half));
  return pass.inverse ? sum : sum / 2.0L;
}

Data pointwise(const Pass& pass, const Data& data) {
  const Indices strides = packed_strides(data.shape);
  const int axis = pass.multiply ? pass.multiply->axis : 0;
  const bool mirrors = pass.multiply && pass.multiply->kind == Multiply::Kind::mirror;
  const Values factors =
      pass.multiply && !mirrors ? factors_of(pass, *pass.multiply, data.shape[axis]) : Values(data.shape[axis], 1);

  Data result{pass.target.extents, Values(volume(pass.target.extents))};
  for_each_index(result.shape, [&](const Indices& index, Index flat) {
    Index from = 0;
    bool is_padding = false;
    for (int a = 0; a < pass.axes(); ++a) {
      from += index[a] * strides[a];
      is_padding |= index[a] >= data.shape[a];
    }
    if (mirrors) {
      result.values[flat] =
          mirrored(pass, &data.values[from - index[axis] * strides[axis]], strides[axis], index[axis]);
    } else if (!is_padding) {
      result.values[flat] = data.values[from] * factors[index[axis]];
    }
  });
  return result;
}

}  // namespace

Complex unit_root(Index k, Index n) {
  return std::polar(
      1.0L, -2 * std::numbers::pi_v<long double> * static_cast<long double>(k % n) / static_cast<long double>(n));
}

void interpret(const Pass& pass, Addresses sources, Addresses targets) {
  Data data{pass.source.extents, Values(volume(pass.source.extents))};
  for_each_place(pass.source, sources, [&](const char* at, Index flat, int part) {
    const long double number = load(at, number_type(pass.source), 0).real();
    part == 0 ? data.values[flat].real(number) : data.values[flat].imag(number);
  });
  if (pass.transforms.empty()) data = pointwise(pass, data);
  for (const Transform& transform : pass.transforms) {
    apply_transform(pass, transform, data);
    if (pass.twiddle && pass.twiddle->axis == transform.axis) apply_twiddle(pass, *pass.twiddle, data);
  }
  require(data.shape == pass.target.extents, "The result of a pass does not have the extents of its target.");
  const long double scale = pass.scale;
  for_each_place(pass.target, targets, [&](char* at, Index flat, int part) {
    store(at, number_type(pass.target), 0, scale * (part == 0 ? data.values[flat].real() : data.values[flat].imag()));
  });
}

}  // namespace brickfield::test
