#pragma once

#include "cpu/along.hpp"
#include "cpu/tile_kernel.hpp"

namespace brickfield::cpu {

/// Works on interleaved slots, with neighbours in the lanes of both columns and lines. It takes fewer trips through a
/// block than `SplitKernel` and leaves fewer lanes idle on short rows, but shuffles in each butterfly.
class InterleavedKernel : public TileKernel {
 public:
  InterleavedKernel(const Pass& pass, const Kernels& kernels, int threads);

  Shortcut shortcut() const override;

 private:
  void run_tile(Tile& tile) const override;
  Index own_table_bytes() const override { return along_ ? along_->table_bytes() : 0; }
  void run_lines(Tile& tile, Lookahead* ahead) const;

  bool lines_are_last_;
  std::optional<Along> along_;
  Index along_at_ = 0;
};

}  // namespace brickfield::cpu
