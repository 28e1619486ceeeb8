#pragma once

#include <vector>

#include "support/random.hpp"
#include "support/tiling.hpp"

namespace brickfield::test {

/// Gives a brick any of ghosts, an offset, and strides that are permuted, padded, negative or leave gaps between
/// elements. No two cells share an address, and whatever is not drawn keeps its default.
void draw_storage(Random& random, Brick& brick);

/// Puts each brick on one of `devices`. One time in three all stay packed; otherwise each draws its own storage.
void draw_storage(Random& random, Tiling& tiling, const std::vector<Device>& devices = {host});

/// How far past a 64-byte boundary a buffer starts, in bytes: any multiple of the size of the type's real part.
Index draw_misalignment(Random& random, Type type);

}  // namespace brickfield::test
