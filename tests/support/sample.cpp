#include "support/sample.hpp"

#include "support/addressing.hpp"
#include "support/buffer.hpp"
#include "support/kinds.hpp"

namespace brickfield::test {

Values draw_values(Random& random, Index count, Type type) {
  Values values(count);
  for (Complex& value : values) value = rounded(random.gaussian(), type);
  return values;
}

Sample draw_sample(Random& random, const Indices& shape, const std::vector<int>& axes, Type type, Direction direction) {
  return draw_sample(random, shape, axes, {}, type, complex_of(type), direction);
}

Sample draw_sample(Random& random, const Indices& shape, const std::vector<int>& axes, const std::vector<Kind>& kinds,
                   Type type, Type output_type, Direction direction) {
  Sample sample;
  sample.source = direction == Direction::forward
                      ? draw_values(random, volume(shape), type)
                      : draw_values(random, volume(spectrum_shape(shape, axes, kinds, type)), output_type);
  sample.expected = reference(sample.source, shape, axes, kinds, type, direction);
  return sample;
}

}  // namespace brickfield::test
