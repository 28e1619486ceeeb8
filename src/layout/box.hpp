#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "brickfield/type.hpp"

namespace brickfield {

constexpr Index ceil_div(Index a, Index b) { return a / b + (a % b > 0 ? 1 : 0); }
constexpr Index round_up(Index a, Index b) { return ceil_div(a, b) * b; }

Index product(const Indices& extents);

/// How many tiles of these extents cover an array.
Index tile_count(const Indices& extents, const Indices& tile);

/// The indices `lower <= i < upper`.
struct Box {
  Indices lower;
  Indices upper;

  /// The box from zero to `extents`.
  static Box of(const Indices& extents) { return {Indices(extents.size()), extents}; }

  int axes() const { return static_cast<int>(lower.size()); }
  Index extent(int axis) const { return upper[axis] - lower[axis]; }
  Indices extents() const;
  bool empty() const;
  Index volume() const { return empty() ? 0 : product(extents()); }

  /// The same box in coordinates that start at `origin`.
  Box relative_to(const Indices& origin) const;

  friend auto operator<=>(const Box&, const Box&) = default;
};

/// `b` is anything with a `lower` and an `upper` for each axis.
template <class Bounds>
bool overlap(const Box& a, const Bounds& b) {
  for (int i = 0; i < a.axes(); ++i) {
    if (std::max(a.lower[i], b.lower[i]) >= std::min(a.upper[i], b.upper[i])) return false;
  }
  return true;
}

/// Empty if the boxes do not overlap.
Box intersect(const Box& a, const Box& b);

/// The smallest box that holds both.
Box enclose(const Box& a, const Box& b);

/// Disjoint boxes that together hold what `a` holds and `b` does not.
std::vector<Box> subtract(const Box& a, const Box& b);

/// Cuts `extents` into `counts` even shares along each axis, and returns box number `which` in C order.
Box grid_box(const Indices& extents, const Indices& counts, Index which);

/// "[0:64, 32:33]".
std::string to_string(const Box& box);

/// "(64, 32)".
std::string to_string(const Indices& values);

}  // namespace brickfield
