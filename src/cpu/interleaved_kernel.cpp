#include "cpu/interleaved_kernel.hpp"

namespace brickfield::cpu {

InterleavedKernel::InterleavedKernel(const Pass& pass, const Kernels& kernels, int threads)
    : TileKernel(pass, kernels, threads) {
  if (const Transform* along = pass.transform_along(pass.last())) {
    along_at_ = reserve(along_.emplace(*along, pass.source.type, pass.inverse, kernels).memory_bytes());
  }
  lines_are_last_ = along_ && (pass.transforms.size() == 1 || !is_complex(pass.target.type));
  const bool lines_are_first = along_ && (pass.transforms.size() == 1 || !lines_are_last_);
  add_columns(kernels.interleaved, !lines_are_first, !lines_are_last_);
  add_ports(rows_of(pass.source, lines_are_first ? nullptr : &columns_->load_order, 1),
            rows_of(pass.target, lines_are_last_ ? nullptr : &columns_->store_order, 1));
}

Kernel::Shortcut InterleavedKernel::shortcut() const {
  if (!along_ || !is_one_short_row(along_->memory_bytes())) return nullptr;
  return [](const Kernel& kernel, const char* source, char* target) {
    const auto& self = static_cast<const InterleavedKernel&>(kernel);
    alignas(64) char memory[stack_bytes];
    self.along_->run(source, target, memory, self.pass_.scale, false, nullptr);
  };
}

void InterleavedKernel::run_tile(Tile& tile) const {
  if (!columns_) return run_lines(tile, nullptr);
  if (along_ && !lines_are_last_) {
    run_lines(tile, nullptr);
    return finish_with_columns(tile);
  }
  const Index vectors =
      rows_ * (ceil_div(tile.width, kernels_.interleaved.lanes) * columns_->sweeps() + (along_ ? along_->work() : 0));
  Lookahead* const ahead = look_ahead(tile, rows_, rows_, vectors);
  run_columns(tile, ahead);
  if (along_) run_lines(tile, ahead);
}

void InterleavedKernel::run_lines(Tile& tile, Lookahead* ahead) const {
  const bool from_block = columns_ && lines_are_last_;
  const Rows source = tile.source->rows;
  const Rows target = tile.target.rows;
  char* const block = tile.memory + block_at_;
  const Index batch = rows_per_batch(tile);
  const Index vectors = batch * along_->work();
  for (Index first = 0; first < tile.rows; first += batch) {
    const Index last = std::min(first + batch, tile.rows);
    if (!from_block) ahead = look_ahead(tile, last, batch, vectors);
    for (Index row = first; row < last; ++row) {
      const char* const from = from_block ? block + columns_->after[row] : source.base + source.offsets[row];
      char* const to = lines_are_last_ ? target.base + target.offsets[row] : block + columns_->before[row];
      along_->run(from, to, tile.memory + along_at_, lines_are_last_ ? pass_.scale : 1, lines_are_last_ && tile.streams,
                  ahead);
    }
  }
}

}  // namespace brickfield::cpu
