#include "gpu/piece_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "gpu/blueprint.hpp"

namespace brickfield::gpu_kernel {
namespace {

/// Writes `value` into the cells that a box covers, of those that `cell` stands for on the axes before `axis`.
void fill_cells(const Box& box, const std::vector<Indices>& bounds, int axis, Index cell, Index value, Index* cells) {
  if (axis == box.axes()) {
    cells[cell] = value;
    return;
  }
  const Indices& lowers = bounds[axis];
  for (auto at = std::lower_bound(lowers.begin(), lowers.end(), box.lower[axis]);
       at != lowers.end() && *at < box.upper[axis]; ++at) {
    fill_cells(box, bounds, axis + 1, cell * std::ssize(lowers) + (at - lowers.begin()), value, cells);
  }
}

}  // namespace

Indices lower_bounds(const View& view, int axis) {
  Indices bounds;
  for (const Piece& piece : view.pieces) bounds.push_back(piece.box.lower[axis]);
  std::sort(bounds.begin(), bounds.end());
  bounds.erase(std::unique(bounds.begin(), bounds.end()), bounds.end());
  return bounds;
}

Index origin_of(const Piece& piece) {
  Index origin = piece.offset;
  for (int a = 0; a < piece.box.axes(); ++a) origin -= piece.box.lower[a] * piece.strides[a];
  return origin;
}

Index piece_map_size(const View& view) {
  if (view.pieces.size() == 1) return 0;
  Index size = std::ssize(view.pieces) * (piece_words + view.axes());
  Index cells = 1;
  for (int a = 0; a < view.axes(); ++a) {
    const auto ranges = static_cast<int>(lower_bounds(view, a).size());
    size += bound_slots(ranges);
    cells *= ranges;
  }
  if (cells > Index{1} << 27) {
    throw Error(fmt::format("the bounds of {} bricks on a GPU make a grid of {} cells; the limit is 2^27.",
                            view.pieces.size(), cells));
  }
  return size + cells;
}

Indices piece_map(const View& view) {
  if (view.pieces.size() == 1) return {};
  Indices map;
  std::vector<Indices> bounds;
  Index cells = 1;
  for (int a = 0; a < view.axes(); ++a) {
    Indices padded = bounds.emplace_back(lower_bounds(view, a));
    cells *= std::ssize(padded);
    padded.resize(bound_slots(static_cast<int>(padded.size())), std::numeric_limits<Index>::max());
    map.insert(map.end(), padded.begin(), padded.end());
  }
  const Index first_cell = std::ssize(map);
  map.resize(first_cell + cells);
  for (const Piece& piece : view.pieces) {
    fill_cells(piece.box, bounds, 0, 0, std::ssize(map), map.data() + first_cell);
    map.insert(map.end(), {0, 0, origin_of(piece)});
    map.insert(map.end(), piece.strides.begin(), piece.strides.end());
  }
  return map;
}

}  // namespace brickfield::gpu_kernel
