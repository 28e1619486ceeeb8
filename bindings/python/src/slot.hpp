#pragma once

#include "buffer.hpp"

namespace brickfield::python {

/// The brick's shape with its ghosts.
Indices array_shape(const Brick& brick);

/// The array that stands for one buffer of a brick. Complex 16-bit elements, for which most libraries have no type, are
/// pairs along a last axis of their own.
struct Slot {
  /// `brick` comes from a field. `element` is real for one plane of a planar brick.
  Slot(std::string label, const Brick& brick, Type element);

  /// Throws an `Error` that names the slot, unless the array has its type, shape, strides and device.
  Buffer take(nb::handle array, bool writes) const;

  /// Whether the brick has no elements. Its array may still have ghosts, or be `None`.
  bool is_empty() const { return run_bytes_ == 0; }

  std::string name;
  Type type;
  bool is_pairs;
  Indices shape;
  Indices strides;
  Device device;
  /// The size of the library's buffer, and where the array's first element lies in it.
  Index bytes;
  Index start;
  /// Whether the buffer has neither ghosts nor gaps.
  bool is_full;

 private:
  /// `Buffer::first`, counted from the library's buffer, and `Buffer::bytes`.
  Index run_start_;
  Index run_bytes_;
};

}  // namespace brickfield::python
