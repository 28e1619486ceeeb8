#pragma once

#include "brickfield/brick.hpp"

// Where a brick's elements lie, worked out from the documentation of `Brick` and not by its member functions.
namespace brickfield::test {

/// The product of the extents.
Index volume(const Indices& shape);

/// `upper - lower`.
Indices extents(const Brick& brick);

/// The strides of a packed array in C order.
Indices packed_strides(const Indices& shape);

/// The brick with its ghosts, strides and offset filled in.
Brick with_defaults(Brick brick);

/// The elements that the brick's buffer needs, ghosts included. 0 for an empty brick.
Index buffer_length(const Brick& given);

/// Calls `visit(position, flat)` for each element of the brick, in C order. `position` counts elements in the brick's
/// buffer, and `flat` counts them in C order through the whole array of this shape and origin.
template <class Visit>
void for_each_element(const Brick& given, const Indices& shape, const Indices& origin, const Visit& visit) {
  const Brick brick = with_defaults(given);
  const Indices extent = extents(brick);
  const Indices whole = packed_strides(shape);
  Index position = brick.offset.value_or(0);
  Index flat = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) flat += (brick.lower[axis] - origin[axis]) * whole[axis];

  Indices index(shape.size());
  for (Index left = volume(extent); left > 0; --left) {
    visit(position, flat);
    for (std::size_t axis = shape.size(); axis-- > 0;) {
      const Index step = index[axis] + 1 < extent[axis] ? 1 : -index[axis];
      index[axis] += step;
      position += step * brick.strides[axis];
      flat += step * whole[axis];
      if (step == 1) break;
    }
  }
}

}  // namespace brickfield::test
