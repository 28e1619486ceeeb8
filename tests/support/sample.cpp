#include "support/sample.hpp"

#include "support/addressing.hpp"
#include "support/reference.hpp"

namespace brickfield::test {

Values draw_values(Random& random, Index count, Type type) {
  const auto rounded = [type](double part) -> long double {
    if (real_of(type) == f32) return static_cast<float>(part);
    return part;
  };
  Values values(count);
  for (Complex& value : values) {
    const std::complex<double> drawn = random.gaussian();
    value = {rounded(drawn.real()), is_complex(type) ? rounded(drawn.imag()) : 0};
  }
  return values;
}

Sample draw_sample(Random& random, const Indices& shape, const std::vector<int>& axes, Type type, Direction direction) {
  Sample sample;
  sample.source = direction == Direction::forward
                      ? draw_values(random, volume(shape), type)
                      : draw_values(random, volume(spectrum_shape(shape, axes, type)), complex_of(type));
  sample.expected = reference(sample.source, shape, axes, type, direction);
  return sample;
}

}  // namespace brickfield::test
