#include "support/lines.hpp"

#include "support/addressing.hpp"

namespace brickfield::test {

Values map_lines(const Values& values, const Indices& shape, int axis, Index extent,
                 const std::function<void(Values&)>& change) {
  const Index length = shape[axis];
  const Index inner = volume({shape.begin() + axis + 1, shape.end()});
  const Index outer = volume({shape.begin(), shape.begin() + axis});
  Values result(outer * extent * inner);
  Values line;
  for (Index o = 0; o < outer; ++o) {
    for (Index i = 0; i < inner; ++i) {
      line.resize(length);
      for (Index j = 0; j < length; ++j) line[j] = values[(o * length + j) * inner + i];
      change(line);
      for (Index k = 0; k < extent; ++k) result[(o * extent + k) * inner + i] = line[k];
    }
  }
  return result;
}

Values stacked(const Values& values, const Indices& shape, int axis, Index count) {
  const Index inner = volume({shape.begin() + axis, shape.end()});
  Values result;
  result.reserve(values.size() * count);
  for (auto block = values.begin(); block != values.end(); block += inner) {
    for (Index copy = 0; copy < count; ++copy) {
      const long double factor = 1 << (copy % 3);
      for (Index i = 0; i < inner; ++i) result.push_back(factor * block[i]);
    }
  }
  return result;
}

}  // namespace brickfield::test
