#include "cpu/strip_kernel.hpp"

namespace brickfield::cpu {

bool StripKernel::can_run(const Pass& pass) {
  return pass.transforms.size() == 1 && pass.transforms[0].real && pass.turn >= 0 &&
         pass.source.is_contiguous(pass.turn);
}

StripKernel::StripKernel(const Pass& pass, const Kernels& kernels, int threads)
    : TileKernel(pass, kernels, threads),
      lines_(pass, kernels, false),
      line_at_(reserve(lines_.block_bytes())),
      line_spare_at_(reserve(lines_.program().spare_bytes())) {
  const auto across_lines = [&](const View& view) -> Port::Setup {
    return {
        rows_of(view, nullptr, 1).tile, pass.turn, {pass.last()}, in_order(view.extents.back()), kernels.split.lanes};
  };
  add_ports(across_lines(pass.source), across_lines(pass.target));
}

void StripKernel::run_tile(Tile& tile) const {
  const Index lanes = kernels_.split.lanes;
  const Program& program = lines_.program();
  const Index vectors = 2 * ceil_div(tile.rows, lanes) * program.rows() * (program.sweeps() + 1);
  Lookahead* const ahead = look_ahead(tile, tile.rows, pass_.source.extents.back(), vectors);
  char* const line = tile.memory + line_at_;
  const auto strip = [&](const View& view, Rows rows, Index first, const std::vector<Offset>& places) -> Strip {
    rows.base += first * size_of(view.type);
    return {rows, view.extents.back(), line, places.data(), is_complex(view.type), pass_.scale, ahead};
  };
  for (Index next = 0; next < tile.rows; next += lanes) {
    const Index first = std::max<Index>(0, std::min(next, tile.rows - lanes));
    lines_.clear(line);
    kernels_.strip_in(strip(pass_.source, tile.source->rows, first, lines_.source_places()));
    lines_.run({.block = line, .width = lanes, .ahead = ahead, .spare = tile.memory + line_spare_at_}, tile.width);
    kernels_.strip_out(strip(pass_.target, tile.target.rows, first, lines_.target_places()));
  }
}

}  // namespace brickfield::cpu
