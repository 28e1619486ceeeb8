#pragma once

#include "cpu/program.hpp"

namespace brickfield::cpu {

/// A butterfly of a large radix as a cyclic convolution, by Rader's method or Bluestein's, in two spare blocks.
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
  bool is_rader_;
  Program convolution_;
  /// The points that go into the convolution, in its order.
  std::vector<Offset> points_;
  /// Where its second transform, which stands in for an inverse, leaves the result for each.
  std::vector<Offset> results_;
  /// Empty for Rader's method.
  Constants chirp_;
  Constants spectrum_;
};

}  // namespace brickfield::cpu
