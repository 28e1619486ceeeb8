#include "cpu/split_kernel.hpp"

namespace brickfield::cpu {

SplitKernel::SplitKernel(const Pass& pass, const Kernels& kernels, int threads)
    : TileKernel(pass, kernels, threads),
      lanes_(kernels.split.lanes),
      turns_(across_ == std::vector{pass.turn} && pass.source.type == pass.target.type) {
  for (Index lane = 0; lane < lanes_; ++lane) lane_elements_[lane] = kernels.element_in(lane);
  const bool along = pass.transform_along(pass.last()) != nullptr;
  const bool twiddles_in_lanes = pass.twiddle && (pass.twiddle->weights.back() != 0 || turns_);
  const bool has_lines = along || twiddles_in_lanes || turns_;
  const bool has_columns = pass.transforms.size() > (along ? 1U : 0U);
  lines_are_last_ = has_lines && (!has_columns || turns_ || twiddles_in_lanes || !is_complex(pass.target.type));
  const bool lines_are_first = has_lines && !(has_columns && lines_are_last_);

  if (has_lines) {
    lines_.emplace(pass, kernels, turns_);
    line_at_ = reserve(lines_->block_bytes());
    line_spare_at_ = reserve(lines_->program().spare_bytes());
  }
  add_columns(kernels.split, !lines_are_first, !lines_are_last_);
  if (has_lines && has_columns) block_places_ = lines_->slot_places(pass.tile.back(), lines_are_first);
  if (twiddles_in_lanes) {
    std::vector<std::int32_t> rows(round_up(rows_, lanes_));
    for (Index i = 0; i < std::ssize(rows); ++i)
      rows[i] = static_cast<std::int32_t>(row_in(i / lanes_, i % lanes_, rows_));
    twiddles_.emplace(pass, kernels, across_, rows, true);
  }

  // Lines move whole vectors of a row.
  const auto by_lines = [&](const View& view) {
    return rows_of(view, nullptr, is_complex(view.type) ? lanes_ / 2 : lanes_);
  };
  add_ports(lines_are_first ? by_lines(pass.source) : rows_of(pass.source, &columns_->load_order, 1),
            turns_            ? Port::Setup{pass.tile, pass.turn, {pass.last()}, lines_->program().store_order, 1}
            : lines_are_last_ ? by_lines(pass.target)
                              : rows_of(pass.target, &columns_->store_order, 1));
}

Index SplitKernel::own_table_bytes() const { return (lines_ ? lines_->table_bytes() : 0) + bytes_in(block_places_); }

Index SplitKernel::row_in(Index group, Index lane, Index rows) const {
  // Spare lanes repeat the last row.
  return std::min(group * lanes_ + (turns_ ? lane_elements_[lane] : lane), rows - 1);
}

void SplitKernel::run_tile(Tile& tile) const {
  if (!columns_) return run_lines(tile, nullptr);
  if (lines_ && !lines_are_last_) {
    run_lines(tile, nullptr);
    return finish_with_columns(tile);
  }
  const Index vectors = 2 * rows_ * ceil_div(tile.width, lanes_) * (columns_->sweeps() + (lines_ ? 2 : 0));
  Lookahead* const ahead = look_ahead(tile, rows_, rows_, vectors);
  run_columns(tile, ahead);
  if (lines_) run_lines(tile, ahead);
}

void SplitKernel::run_lines(Tile& tile, Lookahead* ahead) const {
  const Lines& lines = *lines_;
  const bool from_block = columns_ && lines_are_last_;
  const bool to_block = !lines_are_last_;

  const std::vector<Offset>& in_places = from_block ? block_places_ : lines.source_places();
  const std::vector<Offset>& out_places = to_block ? block_places_ : lines.target_places();
  const Rows source = tile.source->rows;
  const Rows target = tile.target.rows;
  char* const block = tile.memory + block_at_;
  char* const line = tile.memory + line_at_;
  std::array<char*, 16> from;
  std::array<char*, 16> to;
  Sweep sweep{line,
              lanes_,
              {},
              target,
              nullptr,
              pass_.scale,
              tile.streams && kernels_.split.slot_bytes >= 64,
              ahead,
              tile.memory + line_spare_at_};
  Turn in{from.data(), std::ssize(in_places), line, in_places.data(), 1, false, ahead};
  Turn out{to.data(), std::ssize(out_places), line, out_places.data(), 1, false, ahead};
  if (!to_block) {
    out.count = std::min(out.count, std::max(lanes_, target_->row_bytes(tile.target) * lanes_ / kernels_.vector_bytes));
    out.scale = pass_.scale;
    out.streams = tile.streams;
  }
  const Index vectors = 2 * lines.program().rows() * (lines.program().sweeps() + 2);

  for (Index group = 0; group * lanes_ < tile.rows; ++group) {
    for (Index lane = 0; lane < lanes_; ++lane) {
      const Index row = row_in(group, lane, tile.rows);
      from[lane] = from_block ? block + columns_->after[row] : source.base + source.offsets[row];
      if (!turns_) to[lane] = to_block ? block + columns_->before[row] : target.base + target.offsets[row];
    }
    if (!from_block)
      in.ahead = out.ahead = sweep.ahead = look_ahead(tile, std::min((group + 1) * lanes_, tile.rows), lanes_, vectors);
    lines.clear(line);
    kernels_.turn_in(in);
    if (twiddles_ && twiddles_->in_lanes()) {
      const char* const common =
          tile.known_factors == 0 ? nullptr : tile.memory + factors_at_ + group * kernels_.split.slot_bytes;
      kernels_.multiply(line, lines.program().before.data(), tile.width, twiddles_->along_rows(group), common);
    }
    if (turns_) {
      sweep.target.base = target.base + group * kernels_.split.slot_bytes;
      sweep.width = std::min(lanes_, tile.rows - group * lanes_);
    }
    lines.run(sweep, tile.width);
    if (!turns_) kernels_.turn_out(out);
  }
}

}  // namespace brickfield::cpu
