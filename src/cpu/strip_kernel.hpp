#pragma once

#include "cpu/lines.hpp"
#include "cpu/tile_kernel.hpp"

namespace brickfield::cpu {

/// A real transform along an axis that is not the fastest: neighbouring lines go into the lanes without a transpose.
class StripKernel : public TileKernel {
 public:
  StripKernel(const Pass& pass, const Kernels& kernels, int threads);

  static bool can_run(const Pass& pass);

 private:
  void run_tile(Tile& tile) const override;
  Index own_table_bytes() const override { return lines_.table_bytes(); }

  Lines lines_;
  Index line_at_;
  Index line_spare_at_;
};

}  // namespace brickfield::cpu
