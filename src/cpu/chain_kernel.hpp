#pragma once

#include "cpu/links.hpp"
#include "cpu/tile_kernel.hpp"

namespace brickfield::cpu {

/// Runs a pass with real kinds, which pair the numbers of a tile differently along each axis. So each transform is a
/// link of its own, and between them the tile is a block of rows as they lie in memory.
class ChainKernel : public TileKernel {
 public:
  ChainKernel(const Pass& pass, const Kernels& kernels, int threads);

  Shortcut shortcut() const override;

 private:
  void run_tile(Tile& tile) const override;
  Index own_table_bytes() const override;

  /// Runs a first link that goes along the rows, and meanwhile asks for those that it comes to next.
  void run_first(Tile& tile, const Link::Call& call) const;

  std::vector<std::unique_ptr<Link>> links_;
  bool begins_along_;
  /// The vectors that all links go over for each row.
  Index work_ = 0;
  Index link_at_ = 0;
  std::vector<Index> block_rows_;
};

}  // namespace brickfield::cpu
