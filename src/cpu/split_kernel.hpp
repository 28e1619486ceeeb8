#pragma once

#include "cpu/lines.hpp"
#include "cpu/tile_kernel.hpp"

namespace brickfield::cpu {

/// Works on split slots. Columns have neighbours in their lanes, and lines a row in each.
class SplitKernel : public TileKernel {
 public:
  SplitKernel(const Pass& pass, const Kernels& kernels, int threads);

 private:
  using Pointers = std::array<char*, 16>;

  void run_tile(Tile& tile) const override;
  Index own_table_bytes() const override;
  void run_lines(Tile& tile, Lookahead* ahead) const;

  /// Finds the row that each lane of a group of lines reads, and the one that it writes.
  void aim(const Tile& tile, Index group, Pointers& from, Pointers& to) const;

  /// The number of the row in a lane of a group of lines, where the tile has so many `rows`.
  Index row_in(Index group, Index lane, Index rows) const;

  Index lanes_;
  /// Whether the lines' last stage stores across the lanes, because that is along the target's rows.
  bool turns_;
  bool lines_are_last_;
  std::optional<Lines> lines_;
  /// The `Turn::places` of the rows that the lines read and write; where lanes take two rows, those of each.
  std::array<std::vector<Offset>, 2> in_places_;
  std::array<std::vector<Offset>, 2> out_places_;
  std::array<Index, 16> lane_elements_{};
  Index line_at_ = 0;
  Index line_spare_at_ = 0;
};

}  // namespace brickfield::cpu
