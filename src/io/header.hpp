#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/element.hpp"

namespace brickfield::io {

/// Which axis is contiguous: the last in C order, the first in Fortran order.
enum class Order { c, fortran };

/// What a file says of its array, whose elements are packed from byte `data_offset` on.
struct Header {
  Indices shape{};
  Element element{};
  Order order = Order::c;
  Index data_offset = 0;

  /// The byte at which the array ends, or nothing if 64 bits cannot count its extents.
  std::optional<Index> end() const;
};

/// The axes from the slowest to the contiguous one.
std::vector<std::size_t> slowest_first(std::size_t axes, Order order);

/// The element strides of a packed array. An extent of 0 counts as 1.
Indices packed_strides(const Indices& shape, Order order);

/// A shape as Python prints it: "(2, 3)", "(5,)" or "()".
std::string to_tuple(const Indices& shape);

}  // namespace brickfield::io
