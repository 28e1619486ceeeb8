#pragma once

#include <span>

#include "plan/view.hpp"
#include "support/addressing.hpp"

namespace brickfield::test {

/// For each piece of a view, the address of its buffer, and then those of a planar view's second buffers.
using Addresses = std::span<char* const>;

/// The type of a view's stored real numbers.
inline Type number_type(const View& view) { return view.encoding.narrow.value_or(real_of(view.type)); }

/// Calls `visit(address, flat, part)` for each real number of a view, where `flat` counts elements in C order.
template <class Visit>
void for_each_place(const View& view, Addresses buffers, const Visit& visit) {
  for (std::size_t p = 0; p < view.pieces.size(); ++p) {
    const Piece& piece = view.pieces[p];
    const Brick in_bytes{piece.box.lower, piece.box.upper, piece.strides, piece.offset};
    char* const second =
        view.encoding.planar ? buffers[view.pieces.size() + p] : buffers[p] + size_of(number_type(view));
    for_each_element(in_bytes, view.extents, Indices(view.axes()), [&](Index position, Index flat) {
      visit(buffers[p] + position, flat, 0);
      if (is_complex(view.type)) visit(second + position, flat, 1);
    });
  }
}

/// Calls `visit(index, flat)` for each index of an array, in C order.
template <class Visit>
void for_each_index(const Indices& shape, const Visit& visit) {
  Indices index(shape.size());
  for (Index flat = 0, count = volume(shape); flat < count; ++flat) {
    visit(index, flat);
    for (std::size_t axis = shape.size(); axis-- > 0 && ++index[axis] == shape[axis];) index[axis] = 0;
  }
}

}  // namespace brickfield::test
