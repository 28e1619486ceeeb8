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
  lines_are_last_ = turns_ || twiddles_in_lanes || pass.transforms.back().axis == pass.last();
  const bool lines_are_first = has_lines && !(has_columns && lines_are_last_);

  if (has_lines) {
    lines_.emplace(pass, kernels, turns_);
    line_at_ = reserve(lines_->block_bytes());
    line_spare_at_ = reserve(lines_->program().spare_bytes());
  }
  add_columns(kernels.split, !lines_are_first, !lines_are_last_);
  if (has_lines) {
    in_places_[0] = lines_are_first ? lines_->source_places() : lines_->slot_places(pass.tile.back(), false);
    out_places_[0] = lines_are_last_ ? lines_->target_places() : lines_->slot_places(pass.tile.back(), true);
  }
  if (has_lines && lines_->takes_pairs()) {
    in_places_[1] = lines_->second_places(false);
    out_places_[1] = lines_->second_places(true);
  }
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

Index SplitKernel::own_table_bytes() const {
  return (lines_ ? lines_->table_bytes() : 0) + bytes_in(in_places_[0]) + bytes_in(in_places_[1]) +
         bytes_in(out_places_[0]) + bytes_in(out_places_[1]);
}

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

void SplitKernel::aim(const Tile& tile, Index group, Pointers& from, Pointers& to) const {
  const Rows source = tile.source->rows;
  const Rows target = tile.target.rows;
  char* const block = tile.memory + block_at_;
  for (Index lane = 0; lane < lanes_; ++lane) {
    const Index row = row_in(group, lane, tile.rows);
    from[lane] = columns_ && lines_are_last_ ? block + columns_->after[row] : source.base + source.offsets[row];
    if (!turns_) to[lane] = lines_are_last_ ? target.base + target.offsets[row] : block + columns_->before[row];
  }
}

void SplitKernel::run_lines(Tile& tile, Lookahead* ahead) const {
  const Lines& lines = *lines_;
  char* const line = tile.memory + line_at_;
  const Index slot_bytes = kernels_.split.slot_bytes;
  const Index together = lines.takes_pairs() ? 2 : 1;
  const Index vectors = 2 * lines.program().rows() * (lines.program().sweeps() + 2);
  Index out_count = std::ssize(out_places_[0]);
  if (lines_are_last_)
    out_count = std::min(out_count, std::max(lanes_, target_->row_bytes(tile.target) * 2 * lanes_ / slot_bytes));
  Sweep sweep{line,
              lanes_,
              {},
              tile.target.rows,
              nullptr,
              pass_.scale,
              tile.streams && slot_bytes >= 64,
              ahead,
              tile.memory + line_spare_at_};
  std::array<Pointers, 2> from;
  std::array<Pointers, 2> to;

  for (Index group = 0; group * lanes_ < tile.rows; group += together) {
    if (!(columns_ && lines_are_last_)) {
      sweep.ahead = look_ahead(tile, std::min((group + together) * lanes_, tile.rows), together * lanes_, vectors);
    }
    lines.clear(line);
    for (Index i = 0; i < together; ++i) {
      aim(tile, group + i, from[i], to[i]);
      kernels_.turn_in({from[i].data(), std::ssize(in_places_[i]), line, in_places_[i].data(), 1, false, sweep.ahead});
    }
    if (twiddles_ && twiddles_->in_lanes()) {
      const char* const common = tile.known_factors == 0 ? nullptr : tile.memory + factors_at_ + group * slot_bytes;
      kernels_.multiply(line, lines.program().before.data(), tile.width, twiddles_->along_rows(group), common);
    }
    if (turns_) {
      sweep.target.base = tile.target.rows.base + group * slot_bytes;
      sweep.width = std::min(lanes_, tile.rows - group * lanes_);
    }
    lines.run(sweep, tile.width);
    for (Index i = 0; i < together && !turns_; ++i) {
      kernels_.turn_out({to[i].data(), out_count, line, out_places_[i].data(), lines_are_last_ ? pass_.scale : 1,
                         lines_are_last_ && tile.streams, sweep.ahead});
    }
  }
}

}  // namespace brickfield::cpu
