#pragma once

#include <gtest/gtest.h>

#include "api/harness/simd_choice.hpp"
#include "cpu/backend.hpp"
#include "plan/harness/drawing.hpp"
#include "plan/harness/fault.hpp"
#include "plan/harness/guarded_memory.hpp"
#include "plan/harness/property.hpp"
#include "support/shapes.hpp"

namespace brickfield::test {

/// Gives each pass just the memory for tiles that it asks for.
inline PassRunner kernels_of(const std::shared_ptr<Backend>& backend) {
  return [backend](const Pass& pass, Addresses sources, Addresses targets) {
    const std::vector<const Pass*> passes{&pass};
    GuardedMemory tiles(backend->footprint(pass).tiles);
    backend->prepare(passes).at(0)->run(sources, targets, tiles.data(), nullptr);
    require(tiles.margins_are_intact(), "A kernel stored outside its tiles.");
  };
}

/// Two to four axes that are each longer than a vector, and that together outgrow a tile.
inline Indices draw_grid_shape(Random& random) {
  const auto [axes, most] = random.pick<std::pair<int, Index>>({{2, 160}, {2, 160}, {3, 36}, {3, 36}, {4, 14}});
  Indices shape(axes);
  for (Index& extent : shape) extent = random.one_in(2) ? 4 * random.between(1, most / 4) : random.between(2, most);
  return shape;
}

/// The parameter names a SIMD target.
class OnEachTarget : public testing::TestWithParam<std::string> {
  SimdChoice choice_{GetParam()};
};

}  // namespace brickfield::test
