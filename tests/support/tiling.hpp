#pragma once

#include <vector>

#include "brickfield/brick.hpp"
#include "support/random.hpp"

namespace brickfield::test {

/// What all ranks together pass to `Field`.
struct Tiling {
  Indices shape{};
  Indices origin{};
  bool replicas = false;
  bool planar = false;
  std::vector<std::vector<Brick>> bricks{};  ///< By rank.
};

/// A legal tiling with any origin: whole, slabs, pencils, or irregular with many, no or empty bricks on a rank, and
/// sometimes with replicas. Every brick spans `uncut_axes`. Only the bounds of the bricks are set; see `draw_storage`.
Tiling draw_tiling(Random& random, const Indices& shape, int ranks, const std::vector<int>& uncut_axes = {});

/// For each element of the whole array, in C order, the number of bricks that hold it.
std::vector<int> count_holders(const Tiling& tiling);

/// Whether every brick that is not empty spans the axis.
bool keeps_whole(const Tiling& tiling, int axis);

}  // namespace brickfield::test
