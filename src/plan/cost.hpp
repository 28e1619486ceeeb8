#pragma once

#include "plan/machine.hpp"

namespace brickfield {

/// A pass as the cost model sees it.
struct PassSketch {
  Type type;       ///< Complex.
  Index elements;  ///< In the whole pass.
  Index points;    ///< In one tile, over its transformed axes, padding included.
  double work;     ///< For one point, in the units of `Recipe::cost`, idle lanes included.
  bool has_rows;   ///< Whether the fastest axis in memory is transformed, so that a tile needs no other.
  bool is_lines;   ///< Whether that is its only transform, with a line in each SIMD lane.
};

/// Whether a tile of so many points can be worked on at all.
bool fits(const Engine& engine, Type type, Index points, bool is_lines);

/// How many neighbours along the fastest axis a tile of `points` should take, if that axis is not transformed.
Index run_length(const Engine& engine, Type type, Index points);

/// The modelled time in nanoseconds. On the CPU it is that of one thread, so that threads never change a recipe.
double pass_time(const Engine& engine, const PassSketch& pass);

}  // namespace brickfield
