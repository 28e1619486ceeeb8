#pragma once

#include "plan/harness/scenario.hpp"

namespace brickfield::test {

/// One axis of 200 to 8,400 points, smooth or with a large prime factor, among up to three short ones.
Indices draw_long_shape(Random& random);

/// One axis of 256 points or more that has two large factors, and perhaps axes of one or two points.
Indices draw_line_shape(Random& random);

/// Mostly with caches so small that a few hundred points outgrow a tile. Its other members stay as they are.
Engine draw_caches(Random& random, Engine engine);

/// What is drawn besides DFTs of one array in single or double precision.
struct Variety {
  bool kinds = false;
  /// Planar sides, 16-bit types and several arrays.
  bool storage = false;
};

/// Any type, placement and layout, with ranks dealt to nodes in any way, and with any engines.
Scenario draw_scenario(Random& random, const Indices& shape, int ranks, const std::vector<Device>& devices = {host},
                       Variety variety = {});

}  // namespace brickfield::test
