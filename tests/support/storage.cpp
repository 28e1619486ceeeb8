#include "support/storage.hpp"

#include <algorithm>

#include "support/addressing.hpp"

namespace brickfield::test {
namespace {

/// Widths from 0 to 2 on up to three axes, so that a brick of many axes stays small.
Indices draw_widths(Random& random, std::size_t axes) {
  Indices widths(axes);
  for (int drawn = 0; drawn < 3; ++drawn) {
    const int axis = random.below(axes);
    widths[axis] = random.between(0, 2);
  }
  return widths;
}

Indices draw_strides(Random& random, const Brick& brick) {
  const std::size_t axes = brick.lower.size();
  const Brick filled = with_defaults(brick);
  const Indices extent = extents(brick);
  const Indices padding = random.one_in(2) ? draw_widths(random, axes) : Indices(axes);
  const bool any_sign = random.one_in(3);
  std::vector<int> fastest_first = random.permutation(axes);
  if (random.one_in(3)) std::sort(fastest_first.rbegin(), fastest_first.rend());

  Indices strides(axes);
  Index stride = random.one_in(4) ? random.between(2, 3) : 1;
  for (const int axis : fastest_first) {
    strides[axis] = any_sign && random.one_in(2) ? -stride : stride;
    stride *= std::max<Index>(extent[axis], 1) + filled.ghosts_lower[axis] + filled.ghosts_upper[axis];
    stride += padding[axis];
  }
  return strides;
}

}  // namespace

void draw_storage(Random& random, Brick& brick) {
  if (random.one_in(3)) {
    if (!random.one_in(4)) brick.ghosts_lower = draw_widths(random, brick.lower.size());
    if (!random.one_in(4)) brick.ghosts_upper = draw_widths(random, brick.lower.size());
  }
  if (!random.one_in(3)) brick.strides = draw_strides(random, brick);
  if (random.one_in(4)) {
    brick.offset = std::max<Index>(with_defaults(brick).offset.value_or(0), 0) + random.between(0, 9);
  }
}

void draw_storage(Random& random, Tiling& tiling, const std::vector<Device>& devices) {
  const bool packed = random.one_in(3);
  for (std::vector<Brick>& own : tiling.bricks) {
    for (Brick& brick : own) {
      brick.device = random.pick(devices);
      if (!packed) draw_storage(random, brick);
    }
  }
}

Index draw_misalignment(Random& random, Type type) {
  const Index part = size_of(real_of(type));
  return part * random.between(0, 64 / part - 1);
}

}  // namespace brickfield::test
