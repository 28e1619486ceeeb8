#include "cpu/transform_kernel.hpp"

#include <numeric>
#include <utility>

#include "cpu/parallel.hpp"

namespace brickfield::cpu {
namespace {

std::vector<std::int32_t> in_order(Index count) {
  std::vector<std::int32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// The tile in the elements of one side, which along a real axis differ in number.
Indices tile_of(const Pass& pass, const View& view) {
  Indices tile = pass.tile;
  if (pass.source.type != pass.target.type) tile.back() = view.extents.back();
  return tile;
}

}  // namespace

TransformKernel::Shape::Shape(const Pass& pass) {
  for (const Transform& transform : pass.transforms) {
    if (transform.axis == pass.last()) continue;
    across.push_back(transform.axis);
    recipes.push_back(transform.recipe);
  }
  for (int a = 0; recipes.empty() && a < pass.last(); ++a) {
    if (pass.tile[a] > 1) across.push_back(a);
  }
  for (const int axis : across) rows *= pass.tile[axis];
  const bool along = pass.transform_along(pass.last()) != nullptr;
  const bool varies_along = pass.twiddle && pass.twiddle->weights.back() != 0;
  turns = across == std::vector{pass.turn} && pass.source.type == pass.target.type;
  has_lines = along || varies_along || turns;
  twiddles_in_lanes = pass.twiddle && (varies_along || turns);
  lines_are_last = has_lines && (recipes.empty() || turns || twiddles_in_lanes || !is_complex(pass.target.type));
}

TransformKernel::TransformKernel(const Pass& pass, const Kernels& kernels, int threads)
    : pass_(pass),
      kernels_(kernels),
      shape_(pass),
      tiles_(tile_count(pass.extents(), pass.tile)),
      threads_(useful_threads(threads, tiles_, pass.target.bytes())) {
  const Index width = pass.tile.back();
  if (!shape_.recipes.empty()) {
    const Index pitch = (ceil_div(width, kernels.lanes) | 1) * kernels.slot_bytes();
    const bool loads = !shape_.has_lines || shape_.lines_are_last;
    columns_.emplace(shape_.recipes, Program::Setup{kernels, pass.source.type, pass.inverse, loads, !shape_.lines_are_last, pitch});
  }
  if (shape_.has_lines) lines_.emplace(pass, kernels, shape_.turns);
  if (lines_ && columns_) {
    block_places_ = {lines_->slot_places(width, !shape_.lines_are_last),
                     lines_->slot_places((pass.extents().back() - 1) % width + 1, !shape_.lines_are_last)};
  }
  if (shape_.twiddles_in_lanes) {
    std::vector<std::int32_t> rows(round_up(shape_.rows, kernels.lanes));
    for (Index i = 0; i < std::ssize(rows); ++i) {
      rows[i] = static_cast<std::int32_t>(row_in(i / kernels.lanes, i % kernels.lanes, shape_.rows));
    }
    twiddles_.emplace(pass, kernels, shape_.across, rows, true);
  } else if (pass.twiddle) {
    twiddles_.emplace(pass, kernels, shape_.across, columns_->store_order, false);
  }
  source_.emplace(pass.source, source_setup());
  target_.emplace(pass.target, target_setup());
  memory_ = lay_out_memory();
}

Index TransformKernel::row_in(Index group, Index lane, Index rows) const {
  // Stores across the lanes need neighbours in them, so the last group overlaps the one before. Otherwise its spare
  // lanes repeat its last row, since the earlier rows may have been overwritten.
  if (!shape_.turns) return std::min(group * kernels_.lanes + lane, rows - 1);
  const Index first = std::max<Index>(0, std::min(group * kernels_.lanes, rows - kernels_.lanes));
  return std::min(first + kernels_.element_in(lane), rows - 1);
}

Port::Setup TransformKernel::source_setup() const {
  const bool by_lines = lines_ && !(columns_ && shape_.lines_are_last);
  return {tile_of(pass_, pass_.source), pass_.last(), shape_.across, by_lines ? in_order(shape_.rows) : columns_->load_order,
          by_lines && is_complex(pass_.source.type) ? kernels_.lanes / 2 : kernels_.lanes};
}

Port::Setup TransformKernel::target_setup() const {
  if (shape_.turns) return {pass_.tile, pass_.turn, {pass_.last()}, lines_->program().store_order, kernels_.lanes};
  const bool by_lines = shape_.lines_are_last;
  return {tile_of(pass_, pass_.target), pass_.last(), shape_.across, by_lines ? in_order(shape_.rows) : columns_->store_order,
          by_lines && is_complex(pass_.target.type) ? kernels_.lanes / 2 : kernels_.lanes};
}

TransformKernel::Memory TransformKernel::lay_out_memory() const {
  Memory memory{};
  const auto take = [&](Index bytes) { return std::exchange(memory.bytes, memory.bytes + round_up(bytes, 128)); };
  memory.line = take(lines_ ? lines_->block_bytes() : 0);
  memory.spare = take(std::max(lines_ ? lines_->program().spare_bytes() : 0, columns_ ? columns_->spare_bytes() : 0));
  memory.factors = take(twiddles_ ? twiddles_->memory_bytes() : 0);
  memory.tile = take(columns_ ? columns_->block_bytes() : 0);
  memory.target = take(target_->memory_bytes());
  memory.sources = {take(source_->memory_bytes()), take(source_->memory_bytes())};
  return memory;
}

Footprint TransformKernel::footprint() const {
  return {(columns_ ? columns_->table_bytes() : 0) + (lines_ ? lines_->table_bytes() : 0) +
              (twiddles_ ? twiddles_->table_bytes() : 0) + source_->table_bytes() + target_->table_bytes() +
              bytes_in(block_places_[0]) + bytes_in(block_places_[1]),
          threads_ * memory_.bytes};
}

/// One thread's way through its tiles.
class TransformKernel::Thread {
 public:
  Thread(const TransformKernel& kernel, std::span<char* const> sources, std::span<char* const> targets, char* memory)
      : k_(kernel), kernels_(kernel.kernels_), sources_(sources), targets_(targets), memory_(memory) {}

  void run(Index first, Index last) {
    if (first < last) open_source(first);
    for (Index tile = first; tile < last; ++tile) {
      source_ = &accesses_[tile % 2];
      next_ = tile + 1 < last ? &open_source(tile + 1) : nullptr;
      k_.target_->open(target_, tile, targets_, memory_ + k_.memory_.target);
      if (source_->is_staged) k_.source_->gather(*source_, sources_);
      run_tile();
      if (target_.is_staged) k_.target_->scatter(target_, targets_);
    }
    if (k_.pass_.streams) kernels_.fence();
  }

 private:
  const Port::Access& open_source(Index tile) {
    k_.source_->open(accesses_[tile % 2], tile, sources_, memory_ + k_.memory_.sources[tile % 2]);
    return accesses_[tile % 2];
  }

  Index rows_of(const Port::Access& source) const {
    return k_.columns_ || k_.shape_.across.empty() ? k_.shape_.rows : source.window.extent(k_.shape_.across[0]);
  }

  /// Spreads the fetching of some rows of a source tile over the work on so many slots.
  void look_ahead(const Port::Access* source, Index first, Index count, Index slots) {
    ahead_ = {};
    if (source == nullptr || source->is_staged || !k_.pass_.streams) return;
    count = std::min(count, rows_of(*source) - first);
    const Index bytes = k_.source_->row_bytes(*source) + (source->is_aligned ? 0 : 63);
    const Index* const rows = source->rows.offsets + first;
    ahead_ = {source->rows.base, rows, rows + count, bytes, ceil_div(static_cast<Index>(k_.knob_rate_ * 16) * count * ceil_div(bytes, 64), slots)};
  }

  void run_tile() {
    width_ = k_.pass_.source.type == k_.pass_.target.type ? source_->window.extent(k_.pass_.last()) : k_.pass_.tile.back();
    streams_ = k_.pass_.streams && target_.is_aligned && sources_[0] != targets_[0];
    if (k_.knob_mode_ & 1) streams_ = false;
    if (k_.knob_mode_ & 2) streams_ = k_.pass_.streams && target_.is_aligned;
    if (k_.twiddles_) k_.twiddles_->prepare(source_->window, memory_ + k_.memory_.factors, known_factors_);
    if (k_.lines_ && !k_.shape_.lines_are_last) run_lines();
    if (k_.columns_) run_columns();
    if (k_.shape_.lines_are_last) run_lines();
  }

  Program::Call call_on(Index block, Index slots) {
    Program::Call call{{}, source_->rows, target_.rows, memory_ + k_.memory_.spare};
    call.sweep.block = memory_ + block;
    call.sweep.slots = slots;
    call.sweep.scale = k_.pass_.scale;
    call.sweep.streams = streams_;
    call.sweep.ahead = &ahead_;
    return call;
  }

  void run_columns() {
    const Program& program = *k_.columns_;
    Program::Call call = call_on(k_.memory_.tile, ceil_div(width_, kernels_.lanes));
    call.sweep.last_column = std::max<Index>(0, width_ - kernels_.lanes) * (kernels_.slot_bytes() / kernels_.lanes);
    if (k_.twiddles_ && !k_.shape_.twiddles_in_lanes) call.sweep.factors = memory_ + k_.memory_.factors;
    const Index work = program.rows() * call.sweep.slots * (program.sweeps() + (k_.lines_ ? 2 : 0));
    if (!k_.lines_ || k_.shape_.lines_are_last) look_ahead(next_, 0, program.rows(), work);
    if (k_.knob_mode_ & 4 && !k_.lines_) ahead_ = {};
    if (k_.knob_mode_ & 8 && !k_.lines_) look_ahead(source_, 16, program.rows() - 16, program.rows() * call.sweep.slots);
    program.run(call, program.rows());
  }

  void run_lines() {
    const Lines& lines = *k_.lines_;
    const Index lanes = kernels_.lanes;
    const Index rows = rows_of(*source_);
    const bool from_block = k_.columns_ && k_.shape_.lines_are_last;
    const bool to_block = !k_.shape_.lines_are_last;
    const std::vector<Offset>& block_places = k_.block_places_[width_ == k_.pass_.tile.back() ? 0 : 1];
    const std::vector<Offset>& in_places = from_block ? block_places : lines.source_places();
    const std::vector<Offset>& out_places = to_block ? block_places : lines.target_places();
    char* const tile = memory_ + k_.memory_.tile;
    Program::Call call = call_on(k_.memory_.line, 1);
    std::array<char*, 16> from;
    std::array<char*, 16> to;
    const Turn in{from.data(), std::ssize(in_places), call.sweep.block, in_places.data(), 1, false, &ahead_};
    Turn out{to.data(), std::ssize(out_places), call.sweep.block, out_places.data(), 1, false, &ahead_};
    if (!to_block) {
      out.count = std::min(out.count, std::max(lanes, 2 * k_.target_->row_bytes(target_) * lanes / kernels_.slot_bytes()));
      out.scale = k_.pass_.scale;
      out.streams = streams_;
    }
    const Index work = lines.program().rows() * (lines.program().sweeps() + 2);

    for (Index group = 0; group * lanes < rows; ++group) {
      for (Index lane = 0; lane < lanes; ++lane) {
        const Index row = k_.row_in(group, lane, rows);
        from[lane] = from_block ? tile + k_.columns_->after[row] : source_->rows.base + source_->rows.offsets[row];
        if (!k_.shape_.turns) to[lane] = to_block ? tile + k_.columns_->before[row] : target_.rows.base + target_.rows.offsets[row];
      }
      const bool is_last = (group + 1) * lanes >= rows;
      if (!from_block) look_ahead(is_last ? next_ : source_, is_last ? 0 : (group + 1) * lanes, lanes, work);
      lines.clear(call.sweep.block);
      kernels_.turn_in(in);
      if (k_.shape_.twiddles_in_lanes) {
        const char* const common = known_factors_ == 0 ? nullptr : memory_ + k_.memory_.factors + group * kernels_.slot_bytes();
        kernels_.multiply(call.sweep.block, lines.program().before.data(), width_, k_.twiddles_->along_rows(group), common);
      }
      if (k_.shape_.turns) call.target.base = target_.rows.base + k_.row_in(group, 0, rows) * size_of(k_.pass_.target.type);
      if (k_.shape_.turns) call.sweep.streams = streams_ && kernels_.slot_bytes() >= 64;
      lines.run(call, width_);
      if (!k_.shape_.turns) kernels_.turn_out(out);
    }
  }

  const TransformKernel& k_;
  const Kernels& kernels_;
  std::span<char* const> sources_;
  std::span<char* const> targets_;
  char* memory_;
  /// The source of this tile and of the next, in turn.
  std::array<Port::Access, 2> accesses_;
  const Port::Access* source_ = nullptr;
  const Port::Access* next_ = nullptr;
  Port::Access target_;
  Lookahead ahead_;
  Index width_ = 0;
  bool streams_ = false;
  Index known_factors_ = -1;
};

void TransformKernel::run(std::span<char* const> sources, std::span<char* const> targets, char* tiles, Stream /*stream*/) {
  parallel_for(threads_, tiles_, [&](int thread, Index first, Index last) {
    Thread(*this, sources, targets, tiles + thread * memory_.bytes).run(first, last);
  });
}

}  // namespace brickfield::cpu
