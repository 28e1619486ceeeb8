#include "cpu/chain_kernel.hpp"

namespace brickfield::cpu {

ChainKernel::ChainKernel(const Pass& pass, const Kernels& kernels, int threads)
    : TileKernel(pass, kernels, threads), begins_along_(pass.transforms[0].axis == pass.last()) {
  Index row_step = rows_;
  Index link_bytes = 0;

  for (const Transform& transform : pass.transforms) {
    const bool is_along = transform.axis == pass.last();
    if (!is_along) row_step /= transform.length;
    const Link& link = *links_.emplace_back(is_along ? link_along(transform, pass, kernels)
                                                     : link_across(transform, pass, kernels, row_step));
    link_bytes = std::max(link_bytes, link.memory_bytes);

    work_ += link.work;
  }
  link_at_ = reserve(link_bytes);
  if (links_.size() > 1) {
    const Index pitch = (ceil_div(pass.tile.back() * size_of(pass.tile_type()), 64) | 1) * 64;
    for (Index row = 0; row < rows_; ++row) block_rows_.push_back(row * pitch);
    block_at_ = reserve(rows_ * pitch);
  }
  add_ports(rows_of(pass.source, nullptr, links_.front()->least_width),
            rows_of(pass.target, nullptr, links_.back()->least_width));
}

Index ChainKernel::own_table_bytes() const {
  Index bytes = bytes_in(block_rows_);
  for (const std::unique_ptr<Link>& link : links_) bytes += link->table_bytes;
  return bytes;
}

Kernel::Shortcut ChainKernel::shortcut() const {
  if (!is_one_short_row(links_[0]->memory_bytes) || links_[0]->least_width > pass_.tile.back()) return nullptr;
  return [](const Kernel& kernel, const char* source, char* target) {
    const auto& self = static_cast<const ChainKernel&>(kernel);
    alignas(64) char memory[stack_bytes];
    const Index first = 0;
    self.links_[0]->run({{const_cast<char*>(source), &first},
                         {target, &first},
                         1,
                         self.pass_.tile.back(),
                         memory,
                         self.pass_.scale,
                         false,
                         nullptr});
  };
}

void ChainKernel::run_tile(Tile& tile) const {
  const Rows block{tile.memory + block_at_, block_rows_.data()};
  Lookahead* ahead = begins_along_ ? nullptr : look_ahead(tile, tile.rows, rows_, rows_ * work_);
  for (const std::unique_ptr<Link>& link : links_) {
    const bool is_first = link == links_.front();
    const bool is_last = link == links_.back();
    if (begins_along_ && is_last && !is_first) ahead = look_at_target(tile, rows_ * link->work);
    const Link::Call call{is_first ? tile.source->rows : block,
                          is_last ? tile.target.rows : block,
                          tile.rows,
                          tile.width,
                          tile.memory + link_at_,
                          is_last ? pass_.scale : 1,
                          is_last && tile.streams,
                          ahead};
    is_first&& begins_along_ ? run_first(tile, call) : link->run(call);
  }
}

void ChainKernel::run_first(Tile& tile, const Link::Call& call) const {
  const Link& link = *links_.front();
  const Index batch = round_up(rows_per_batch(tile), link.rows_at_once);
  for (Index first = 0; first < tile.rows; first += batch) {
    Link::Call some = call;
    some.from.offsets += first;
    some.to.offsets += first;
    some.rows = std::min(batch, tile.rows - first);
    some.ahead = look_ahead(tile, first + some.rows, batch, batch * link.work);
    link.run(some);
  }
}

}  // namespace brickfield::cpu
