#pragma once

#include "plan/machine.hpp"

namespace brickfield {

/// A pass as the cost model sees it.
struct PassSketch {
  /// The transforms along the tile's rows, or those across them.
  struct Side {
    Index length = 1;
    /// The sum of their recipes' costs.
    double work = 0;
  };

  /// Complex, unless the pass has only real kinds.
  Type type;
  Index elements;
  /// Whether a `Twiddle` follows, and whether the target's fastest axis is another than the source's.
  bool joins;
  bool turns;
  bool has_rows = false;
  bool is_real = false;
  /// Whether the runs of a tile without rows begin at the start of a memory transaction.
  bool is_aligned = true;
  /// Whether to price its traffic as that of memory, however small the array.
  bool is_far = false;
  Side row{};
  Side column{};
  /// The work of real kinds across the rows, which is the same by any method.
  double woven_work = 0;
  /// In one tile, over its transformed axes, padding included.
  Index points = 1;
  /// The lines that can share SIMD lanes with those of the tile.
  Index beside = 1;
};

/// Whether a tile of so many points can be worked on at all. With `is_lines`, each SIMD lane has such a tile.
bool fits(const Engine& engine, Type type, Index points, bool is_lines);

/// How many neighbours along the fastest axis a tile of `points` should take, if that axis is not transformed.
Index run_length(const Engine& engine, Type type, Index points);

/// The modelled time in nanoseconds, or infinity if the tile does not fit. On the CPU it is that of one thread, so that
/// threads never change a recipe.
double pass_time(const Engine& engine, const PassSketch& pass);

}  // namespace brickfield
