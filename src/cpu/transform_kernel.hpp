#pragma once

#include <array>
#include <optional>

#include "cpu/lines.hpp"
#include "cpu/port.hpp"
#include "cpu/twiddles.hpp"
#include "device/backend.hpp"

namespace brickfield::cpu {

/// Runs a pass with transforms.
///
/// A tile is rows of neighbours in memory. *Columns* are the transforms across the rows, with neighbours in the lanes.
/// *Lines* are the work along the rows, with a row in each lane. A pass has either or both, in either order; the first
/// reads the source, the second writes the target, and between them the tile is a block.
class TransformKernel : public Kernel {
 public:
  TransformKernel(const Pass& pass, const Kernels& kernels, int threads);

  void run(std::span<char* const> sources, std::span<char* const> targets, char* tiles, Stream stream) override;

  Footprint footprint() const;

 private:
  /// How the pass is put together.
  struct Shape {
    explicit Shape(const Pass& pass);

    std::vector<int> across;
    std::vector<Recipe> recipes;
    Index rows = 1;
    bool has_lines;
    bool lines_are_last;
    /// Whether the lines' last stage stores across the lanes, because that is along the target's rows.
    bool turns;
    bool twiddles_in_lanes;
  };

  /// Where each part of a thread's memory begins.
  struct Memory {
    Index line, spare, factors, tile, target;
    std::array<Index, 2> sources;
    Index bytes;
  };

  class Thread;

  Port::Setup source_setup() const;
  Port::Setup target_setup() const;
  Memory lay_out_memory() const;
  /// The number of the row in a lane of a group of lines, where the tile has so many `rows`.
  Index row_in(Index group, Index lane, Index rows) const;

  Pass pass_;
  const Kernels& kernels_;
  Shape shape_;
  std::optional<Program> columns_;
  std::optional<Lines> lines_;
  std::optional<Twiddles> twiddles_;
  std::optional<Port> source_;
  std::optional<Port> target_;
  /// The `Turn::places` of the block's rows, for a full tile and for the last along the rows.
  std::array<std::vector<Offset>, 2> block_places_;
  Memory memory_{};
  Index tiles_;
  int threads_;
  int knob_mode_ = static_cast<int>(knob("MODE", 0));
  double knob_rate_ = knob("RATE", 1);
};

}  // namespace brickfield::cpu
