#pragma once

#include <optional>

#include "brickfield/device.hpp"
#include "brickfield/type.hpp"

namespace brickfield {

/// The box `lower <= i < upper` of a field's indices, and how it lies in one buffer.
///
///     Brick{.lower = {0, 32}, .upper = {64, 64}, .ghosts_lower = {1, 1}, .ghosts_upper = {1, 1}}
///
/// Element `i` is at `buffer + offset + sum((i - lower) * strides)`. The bricks that a `Field` returns have every
/// member filled in.
struct BRICKFIELD_API Brick {
  Indices lower{};
  Indices upper{};
  /// In elements; any sign. Default: packed in C order, ghosts included.
  Indices strides{};
  /// In elements. Default: the buffer starts at the lowest address of the brick with its ghosts.
  std::optional<Index> offset{};
  /// Cells stored below `lower` and from `upper` on. Transforms neither read nor write them. Default: none.
  Indices ghosts_lower{};
  Indices ghosts_upper{};
  Device device = host;

  /// `upper - lower`.
  Indices shape() const;

  /// The number of elements, without ghosts.
  Index size() const;

  /// Where the element at a global index lies, in elements from the start of the buffer.
  Index position(const Indices& index) const;

  /// The elements that a buffer needs: one more than the highest position, ghosts included. 0 for an empty brick.
  Index buffer_size() const;
};

}  // namespace brickfield
