#pragma once

#include <vector>

#include "cpu/coding.hpp"
#include "cpu/constants.hpp"
#include "cpu/pointwise_steps.hpp"
#include "device/backend.hpp"

namespace brickfield::cpu {

/// Runs a pass without transforms, as a list of boxes that each lie in one piece of the source and one of the target.
class PointwiseKernel : public Kernel {
 public:
  PointwiseKernel(const Pass& pass, const Kernels& kernels, int threads);

  void run(std::span<char* const> sources, std::span<char* const> targets, char* tiles, Stream stream) override;

 private:
  struct Move {
    /// The source is -1 where the target gets zeros.
    int source, target;
    Piece from, to;
    /// A tile has two axes: `inner` is the fastest in the target, and `outer` the fastest of the others in the source.
    int inner, outer;
    Indices extents, tile;
    /// Whether the tiles cover only the first half of each row, and do their mirror images too.
    bool has_mirrors;
    /// The tiles of this move and of all before it.
    Index tiles_so_far;
  };

  void add(int source, int target, const Box& box);
  void run_tile(const Move& move, Index number, std::span<char* const> sources, std::span<char* const> targets) const;

  /// Takes a run through contiguous copies where its view is encoded, or where it is multiplied and has gaps.
  void run_staged(Run run, Coder::Planes from, Coder::Planes to) const;
  void run_plain(const Run& run) const;
  void multiply(const Run& run) const;

  Pass pass_;
  const Kernels& kernels_;
  Coder source_;
  Coder target_;
  /// Whether it has factors, other than those of a mirror step.
  bool multiplies_;
  Constants factors_;
  Converter convert_;
  std::vector<Move> moves_;
  int threads_;
};

}  // namespace brickfield::cpu
