#pragma once

#include "cpu/program.hpp"
#include "plan/pass.hpp"
#include "plan/scheme.hpp"

namespace brickfield::cpu {

/// A real kind across rows of real numbers, with a line in each lane. A slot of its block holds a vector of two rows.
class WovenLines {
 public:
  /// Point `i` of the lines is row `i * row_step`, and the rows are at most `vectors` wide.
  WovenLines(const Transform& transform, const Pass& pass, const Kernels& kernels, Index row_step, Index vectors);

  /// From `sweep.source` to `sweep.target`. Its `width` counts real numbers.
  void run(const Sweep& sweep) const;

  /// For rows of one vector that lie in the block already, and are to stay there: where each point has to be before
  /// `run_in_block`, or is after it.
  std::vector<Index> places_of_points(bool going_in) const;
  void run_in_block(const Sweep& sweep) const;

  Index block_bytes() const { return program_.block_bytes() + pitch_; }
  Index spare_bytes() const { return program_.spare_bytes(); }
  Index table_bytes() const;
  /// The vectors that it goes over for each vector of the rows' width.
  Index work() const { return 2 * program_.rows() * (program_.sweeps() + 2); }

 private:
  /// The tables of a `Weaving`.
  struct Side {
    std::vector<std::int32_t> numbers;
    std::vector<Offset> places;
    Constants matrices;
    Constants mirror;
  };

  Side side_of(bool going_in, Type type, Index row_step) const;
  Weaving weaving(const Side& side, const Sweep& sweep, const Rows& rows) const;

  const Kernels& kernels_;
  Scheme scheme_;
  bool reproducible_;
  Index length_;
  Index number_bytes_;
  Index pitch_;
  Program program_;
  Side in_;
  Side out_;
};

}  // namespace brickfield::cpu
