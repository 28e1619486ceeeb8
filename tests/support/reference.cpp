#include "support/reference.hpp"

#include <cmath>
#include <limits>

#include "support/half.hpp"
#include "support/lines.hpp"

namespace brickfield::test {
namespace {

void conjugate(Values& values) {
  for (Complex& value : values) value = std::conj(value);
}

std::vector<int> all_but_last(const std::vector<int>& axes) { return {axes.begin(), axes.end() - 1}; }

}  // namespace

Values dft(Values values, const Indices& shape, const std::vector<int>& axes, Direction direction, Method method) {
  if (direction == Direction::backward) conjugate(values);
  for (const int axis : axes) values = map_lines(values, shape, axis, shape[axis], LineDft(shape[axis], method));
  if (direction == Direction::backward) conjugate(values);
  return values;
}

Values real_to_complex(const Values& signal, const Indices& shape, const std::vector<int>& axes) {
  const int axis = axes.back();
  const Indices halved = spectrum_shape(shape, axes, f64);
  return dft(map_lines(signal, shape, axis, halved[axis], LineDft(shape[axis], Method::cheapest)), halved,
             all_but_last(axes), Direction::forward);
}

Values complex_to_real(const Values& spectrum, const Indices& shape, const std::vector<int>& axes) {
  const int axis = axes.back();
  const Index n = shape[axis];
  const Indices halved = spectrum_shape(shape, axes, f64);
  LineDft forward(n, Method::cheapest);
  return map_lines(dft(spectrum, halved, all_but_last(axes), Direction::backward), halved, axis, n, [&](Values& line) {
    line.resize(n);
    for (Index k = n / 2 + 1; k < n; ++k) line[k] = std::conj(line[n - k]);
    conjugate(line);
    forward(line);
    for (Complex& value : line) value = value.real();
  });
}

Values reference(const Values& source, const Indices& shape, const std::vector<int>& axes, Type type,
                 Direction direction) {
  if (is_complex(type)) return dft(source, shape, axes, direction);
  return direction == Direction::forward ? real_to_complex(source, shape, axes) : complex_to_real(source, shape, axes);
}

Indices spectrum_shape(Indices shape, const std::vector<int>& axes, Type type) {
  if (!is_complex(type)) shape[axes.back()] = shape[axes.back()] / 2 + 1;
  return shape;
}

Index transform_size(const Indices& shape, const std::vector<int>& axes) {
  Index size = 1;
  for (const int axis : axes) size *= shape[axis];
  return size;
}

double error_bound(Type type, Index size) {
  const double epsilon =
      real_of(type) == f64 ? std::numeric_limits<double>::epsilon() : std::numeric_limits<float>::epsilon();
  return epsilon * (2 + std::sqrt(std::log2(static_cast<double>(size)))) + (is_half(type) ? unit_roundoff(type) : 0);
}

double relative_error(const Values& actual, const Values& expected) {
  if (actual.size() != expected.size()) return std::numeric_limits<double>::infinity();
  Discrepancy discrepancy;
  for (std::size_t i = 0; i < actual.size(); ++i) discrepancy.add(actual[i], expected[i]);
  return discrepancy.relative();
}

}  // namespace brickfield::test
