#include "plan/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "layout/strides.hpp"

namespace brickfield {
namespace {

/// Replaces the pieces by one if they all follow the same formula.
void coalesce(View& view) {
  if (view.pieces.size() < 2) return;
  const auto corner = std::find_if(view.pieces.begin(), view.pieces.end(),
                                   [&](const Piece& piece) { return piece.box.lower == Indices(view.axes()); });
  Piece whole = *corner;
  whole.box = Box::of(view.extents);
  const bool alike = std::all_of(view.pieces.begin(), view.pieces.end(), [&](const Piece& piece) {
    return piece.buffer == whole.buffer && piece.strides == whole.strides &&
           piece.offset == whole.within(piece.box).offset;
  });
  if (alike) view.pieces = {whole};
}

}  // namespace

std::string to_string(const Buffer& buffer) {
  constexpr std::array names{"source",       "target", "even inbox", "odd inbox",
                             "common array", "send",   "receive",    "scratch"};
  const std::string name = names.at(static_cast<std::size_t>(buffer.space));
  if (!buffer.is_workspace()) return fmt::format("{} buffer {}", name, buffer.index);
  return buffer.index == 0 ? name : fmt::format("{} on gpu {}", name, buffer.index - 1);
}

Piece Piece::within(const Box& window) const {
  Piece part{intersect(box, window), buffer, offset, strides, pitch};
  for (int a = 0; a < box.axes(); ++a) part.offset += (part.box.lower[a] - box.lower[a]) * strides[a];
  return part;
}

View View::of(Type type, const Box& window, const std::vector<Piece>& pieces, const Encoding& encoding) {
  View view{type, window.extents(), {}, encoding};
  for (const Piece& piece : pieces) {
    if (!overlap(piece.box, window)) continue;
    Piece& part = view.pieces.emplace_back(piece.within(window));
    part.box = part.box.relative_to(window.lower);
  }
  coalesce(view);
  return view;
}

View View::along(int axis, Index start, Index step, Index count) const {
  View view{type, with_extent(extents, axis, count), {}, encoding};
  for (Piece piece : pieces) {
    Index& lower = piece.box.lower[axis];
    Index& upper = piece.box.upper[axis];
    const Index first = std::max<Index>(0, ceil_div(step > 0 ? lower - start : start - upper + 1, std::abs(step)));
    const Index last = std::min(count, ceil_div(step > 0 ? upper - start : start - lower + 1, std::abs(step)));
    if (first >= last) continue;
    piece.offset += (start + first * step - lower) * piece.strides[axis];
    piece.strides[axis] *= step;
    lower = first;
    upper = last;
    view.pieces.push_back(std::move(piece));
  }
  return view;
}

View View::as_reals() const {
  if (!is_complex(type)) return *this;
  View view{real_of(type), extents, {}, {encoding.narrow}};
  view.extents.push_back(2);
  for (Piece piece : pieces) {
    piece.box.lower.push_back(0);
    piece.box.upper.push_back(encoding.planar ? 1 : 2);
    piece.strides.push_back(number_bytes());
    view.pieces.push_back(piece);
    if (!encoding.planar) continue;
    ++piece.buffer.index;
    piece.box.lower.back() = 1;
    piece.box.upper.back() = 2;
    view.pieces.push_back(piece);
  }
  return view;
}

bool View::is_cut(int axis) const {
  return std::any_of(pieces.begin(), pieces.end(), [&](const Piece& p) { return p.box.extent(axis) != extents[axis]; });
}

std::vector<int> View::order() const {
  const auto largest = std::max_element(pieces.begin(), pieces.end(),
                                        [](const Piece& a, const Piece& b) { return a.box.volume() < b.box.volume(); });
  return memory_order(largest->box.extents(), largest->strides);
}

bool View::is_contiguous(int axis) const {
  return std::all_of(pieces.begin(), pieces.end(),
                     [&](const Piece& p) { return p.box.extent(axis) == 1 || p.strides[axis] == element_bytes(); });
}

std::vector<Box> fold_range(Index lower, Index upper, Index width) {
  std::vector<Box> boxes;
  while (lower < upper) {
    const Index row = lower / width;
    const Index column = lower % width;
    const Index rows = column == 0 ? (upper - lower) / width : 0;
    const Index columns = std::min(width - column, upper - lower);
    boxes.push_back({{row, column}, {row + std::max<Index>(rows, 1), column + columns}});
    lower += boxes.back().volume();
  }
  return boxes;
}

void View::split(int axis, Index count, bool high) {
  const int last = axes();
  extents.push_back(extents[axis] / count);
  extents[axis] = count;
  const int slow = high ? axis : last;
  const int fast = high ? last : axis;
  std::vector<Piece> parts;
  for (const Piece& piece : pieces) {
    const Index stride = piece.strides[axis];
    for (const Box& range : fold_range(piece.box.lower[axis], piece.box.upper[axis], extents[fast])) {
      Piece& part = parts.emplace_back(piece);
      part.offset += (range.lower[0] * extents[fast] + range.lower[1] - piece.box.lower[axis]) * stride;
      const auto place = [&](Indices& values, Index for_slow, Index for_fast) {
        values.push_back(0);
        values[slow] = for_slow;
        values[fast] = for_fast;
      };
      place(part.box.lower, range.lower[0], range.lower[1]);
      place(part.box.upper, range.upper[0], range.upper[1]);
      place(part.strides, stride * extents[fast], stride);
    }
  }
  pieces = std::move(parts);
}

bool View::can_merge(int outer, int inner) const {
  return std::all_of(pieces.begin(), pieces.end(), [&](const Piece& p) {
    return p.box.extent(outer) == 1 ||
           (p.box.extent(inner) == extents[inner] && p.strides[outer] == p.strides[inner] * extents[inner]);
  });
}

void View::merge(int outer, int inner) {
  for (Piece& piece : pieces) {
    Box& box = piece.box;
    box.lower[inner] += box.lower[outer] * extents[inner];
    box.upper[inner] += (box.upper[outer] - 1) * extents[inner];
    box.lower[outer] = 0;
    box.upper[outer] = 1;
  }
  extents[inner] *= extents[outer];
  extents[outer] = 1;
}

Indices with_extent(Indices extents, int axis, Index extent) {
  extents[axis] = extent;
  return extents;
}

Indices selected(const Indices& values, const std::vector<int>& axes) {
  Indices result;
  result.reserve(axes.size());
  for (const int axis : axes) result.push_back(values[axis]);
  return result;
}

void View::select(const std::vector<int>& axes) {
  extents = selected(extents, axes);
  for (Piece& piece : pieces) {
    piece.box = {selected(piece.box.lower, axes), selected(piece.box.upper, axes)};
    piece.strides = selected(piece.strides, axes);
  }
}

}  // namespace brickfield
