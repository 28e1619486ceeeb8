#include "support/addressing.hpp"

namespace brickfield::test {
namespace {

/// The steps from a brick's first element to the last cell of its upper ghosts.
Index steps_up(const Brick& brick, std::size_t axis) {
  return brick.upper[axis] - brick.lower[axis] - 1 + brick.ghosts_upper[axis];
}

}  // namespace

Index volume(const Indices& shape) {
  Index product = 1;
  for (const Index extent : shape) product *= extent;
  return product;
}

Indices extents(const Brick& brick) {
  Indices result = brick.upper;
  for (std::size_t axis = 0; axis < result.size(); ++axis) result[axis] -= brick.lower[axis];
  return result;
}

Indices packed_strides(const Indices& shape) {
  Indices strides(shape.size(), 1);
  for (std::size_t axis = shape.size(); axis-- > 1;) strides[axis - 1] = strides[axis] * shape[axis];
  return strides;
}

Brick with_defaults(Brick brick) {
  const std::size_t axes = brick.lower.size();
  brick.ghosts_lower.resize(axes);
  brick.ghosts_upper.resize(axes);
  if (brick.strides.empty()) {
    Indices stored = extents(brick);
    for (std::size_t axis = 0; axis < axes; ++axis) stored[axis] += brick.ghosts_lower[axis] + brick.ghosts_upper[axis];
    brick.strides = packed_strides(stored);
  }
  if (!brick.offset) {
    Index below = 0;
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const Index stride = brick.strides[axis];
      below += stride >= 0 ? stride * brick.ghosts_lower[axis] : -stride * steps_up(brick, axis);
    }
    brick.offset = below;
  }
  return brick;
}

Index buffer_length(const Brick& given) {
  if (volume(extents(given)) == 0) return 0;
  const Brick brick = with_defaults(given);
  Index highest = brick.offset.value_or(0);
  for (std::size_t axis = 0; axis < brick.lower.size(); ++axis) {
    const Index stride = brick.strides[axis];
    highest += stride >= 0 ? stride * steps_up(brick, axis) : -stride * brick.ghosts_lower[axis];
  }
  return highest + 1;
}

}  // namespace brickfield::test
