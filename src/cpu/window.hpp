#pragma once

#include <algorithm>
#include <array>

#include "layout/box.hpp"

namespace brickfield::cpu {

/// Extents of 2 or more that multiply to an `Index` are fewer than this.
inline constexpr int most_pass_axes = 64;

using Point = std::array<Index, most_pass_axes>;

/// A box that needs no allocation: the tile that a thread is at.
struct Window {
  Point lower;
  Point upper;

  Index extent(int axis) const { return upper[axis] - lower[axis]; }

  /// Goes to tile `number`, in C order, of `extents` cut into tiles.
  void seek(const Indices& extents, const Indices& tile, Index number) {
    for (std::size_t a = extents.size(); a-- > 0;) {
      lower[a] = 0;
      if (number > 0 && tile[a] < extents[a]) {
        const Index count = ceil_div(extents[a], tile[a]);
        lower[a] = number % count * tile[a];
        number /= count;
      }
      upper[a] = std::min(lower[a] + tile[a], extents[a]);
    }
  }
};

}  // namespace brickfield::cpu
