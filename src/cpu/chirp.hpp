#pragma once

#include "cpu/program.hpp"

namespace brickfield::cpu {

/// A butterfly of a large radix by Bluestein's method: a convolution with a chirp, in two spare blocks.
class Chirp {
 public:
  /// `stride` is the bytes from one of the butterfly's points to the next.
  Chirp(const Recipe& recipe, Index stride, const SlotKernels& kernels, Type type);

  /// The `SlotKernels::Butterflies` of a stage whose `roots` are a chirp.
  static void run(const Stage& stage, const Sweep& sweep, Index first, Index count);

  Index spare_bytes() const { return 2 * convolution_.block_bytes(); }
  Index table_bytes() const;

 private:
  void run_slot(char* slot, const Sweep& outer) const;

  const SlotKernels& kernels_;
  Program convolution_;
  std::vector<Offset> points_;
  /// Where the second transform, which stands in for an inverse, leaves each result.
  std::vector<Offset> results_;
  Constants chirp_;
  Constants spectrum_;
};

}  // namespace brickfield::cpu
