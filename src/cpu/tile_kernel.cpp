#include "cpu/tile_kernel.hpp"

#include <numeric>
#include <utility>

#include "cpu/parallel.hpp"
#include "plan/tiling.hpp"

namespace brickfield::cpu {

std::vector<std::int32_t> in_order(Index count) {
  std::vector<std::int32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

TileKernel::TileKernel(const Pass& pass, const Kernels& kernels, int threads)
    : pass_(pass),
      kernels_(kernels),
      tiles_(tile_count(pass.extents(), pass.tile)),
      threads_(useful_threads(threads, tiles_, pass.target.bytes())) {
  for (const Transform& transform : pass.transforms) {
    if (transform.axis != pass.last()) across_.push_back(transform.axis);
  }
  for (int a = 0; across_.empty() && a < pass.last(); ++a) {
    if (pass.tile[a] > 1) across_.push_back(a);
  }
  for (const int axis : across_) rows_ *= pass.tile[axis];
}

Index TileKernel::reserve(Index bytes) { return std::exchange(thread_bytes_, thread_bytes_ + round_up(bytes, 128)); }

bool TileKernel::is_one_short_row(Index memory_bytes) const {
  const auto is_one_row = [](const View& view) {
    return view.axes() == 1 && view.pieces.size() == 1 && view.encoding.is_plain() && view.is_contiguous(0);
  };
  return is_one_row(pass_.source) && is_one_row(pass_.target) && memory_bytes <= stack_bytes;
}

void TileKernel::add_columns(const SlotKernels& slots, bool loads, bool stores) {
  std::vector<Recipe> recipes;
  for (const Transform& transform : pass_.transforms) {
    if (transform.axis != pass_.last()) recipes.push_back(transform.recipe);
  }
  if (recipes.empty()) return;
  const Index pitch = (ceil_div(pass_.tile.back(), slots.lanes) | 1) * slots.slot_bytes;
  columns_.emplace(recipes, Program::Setup{slots, pass_.source.type, pass_.inverse, loads, stores, pitch});
  block_at_ = reserve(columns_->block_bytes());
  spare_at_ = reserve(columns_->spare_bytes());
  if (pass_.twiddle && stores) twiddles_.emplace(pass_, kernels_, across_, columns_->store_order, false);
}

Port::Setup TileKernel::rows_of(const View& view, const std::vector<std::int32_t>* order, Index least_width) const {
  Indices tile = pass_.tile;
  if (pass_.source.type != pass_.target.type) tile.back() = view.extents.back();
  return {tile, pass_.last(), across_, order != nullptr ? *order : in_order(rows_), least_width};
}

void TileKernel::add_ports(Port::Setup source, Port::Setup target) {
  source_.emplace(pass_.source, std::move(source), kernels_);
  target_.emplace(pass_.target, std::move(target), kernels_);
  factors_at_ = reserve(twiddles_ ? twiddles_->memory_bytes() : 0);
  target_at_ = reserve(target_->memory_bytes());
  sources_at_ = {reserve(source_->memory_bytes()), reserve(source_->memory_bytes())};
  // Hardware prefetchers follow a stride far past the end of a block, and would take lines from the next thread.
  if (threads_ > 1) reserve(Index{256} << 10);
}

Footprint TileKernel::footprint() const {
  return {own_table_bytes() + (columns_ ? columns_->table_bytes() : 0) + (twiddles_ ? twiddles_->table_bytes() : 0) +
              source_->table_bytes() + target_->table_bytes(),
          threads_ * thread_bytes_ + Shares::memory_bytes(threads_)};
}

Index TileKernel::rows_in(const Port::Access& source) const {
  return across_.size() == 1 ? source.window.extent(across_[0]) : rows_;
}

Lookahead* TileKernel::look_ahead(Tile& tile, Index first, Index count, Index vectors) const {
  // A staged tile has been read whole already.
  const Port::Access* source = first < tile.rows && !tile.source->is_staged ? tile.source : tile.next;
  if (source == nullptr) return nullptr;
  return fetch(tile.ahead, *source_, *source, first < tile.rows ? first : 0, count, vectors);
}

Lookahead* TileKernel::look_at_target(Tile& tile, Index vectors) const {
  return tile.streams ? nullptr : fetch(tile.ahead, *target_, tile.target, 0, rows_, vectors);
}

Index TileKernel::rows_per_batch(const Tile& tile) const {
  constexpr Index lead_bytes = Index{8} << 10;
  return std::min(ceil_div(lead_bytes, source_->row_bytes(*tile.source)), tile.rows);
}

Lookahead* TileKernel::fetch(Lookahead& ahead, const Port& port, const Port::Access& access, Index first, Index count,
                             Index vectors) const {
  count = std::min(count, port.rows_in(access) - first) * access.planes;
  if (count <= 0 || !pass_.prefetches) return nullptr;
  const Index bytes = round_up(access.stored_bytes + (access.is_aligned ? 0 : 63), 64);
  const Index* const rows = access.stored.offsets + first * access.planes;
  // A little faster than needed, so that the last rows have time to arrive.
  ahead = {access.stored.base, rows, rows + count, bytes, ceil_div(count * bytes * 9 / 8, vectors)};
  return &ahead;
}

void TileKernel::run_columns(Tile& tile, Lookahead* ahead) const {
  columns_->run({tile.memory + block_at_, tile.width, tile.source->rows, tile.target.rows,
                 twiddles_ && !twiddles_->in_lanes() ? tile.memory + factors_at_ : nullptr, pass_.scale, tile.streams,
                 ahead, tile.memory + spare_at_});
}

void TileKernel::finish_with_columns(Tile& tile) const {
  const Index vectors = rows_ * ceil_div(target_->row_bytes(tile.target), kernels_.vector_bytes) * columns_->sweeps();
  run_columns(tile, look_at_target(tile, vectors));
}

void TileKernel::run_tiles(Claims claims, std::span<char* const> sources, std::span<char* const> targets,
                           char* memory) const {
  // The source of this tile and of the next, in turn.
  std::array<Port::Access, 2> accesses;
  std::size_t turn = 0;
  Index next = 0;
  const auto open_next = [&]() -> const Port::Access* {
    if ((next = claims.next()) < 0) return nullptr;
    turn ^= 1;
    source_->open(accesses[turn], next, sources, memory + sources_at_[turn]);
    return &accesses[turn];
  };
  Tile tile;
  tile.memory = memory;
  for (tile.next = open_next(); tile.next != nullptr;) {
    target_->open(tile.target, next, targets, memory + target_at_);
    tile.source = std::exchange(tile.next, open_next());
    tile.rows = rows_in(*tile.source);
    tile.width = pass_.source.type == pass_.target.type ? tile.source->window.extent(pass_.last()) : pass_.tile.back();
    tile.streams = pass_.streams && tile.target.is_aligned;
    if (twiddles_) twiddles_->prepare(tile.source->window, memory + factors_at_, tile.known_factors);
    if (tile.source->is_staged) source_->gather(*tile.source, sources);
    run_tile(tile);
    if (tile.target.is_staged) target_->scatter(tile.target, targets);
  }
  if (pass_.streams) kernels_.fence();
}

void TileKernel::run(std::span<char* const> sources, std::span<char* const> targets, char* tiles, Stream /*stream*/) {
  const Shares shares(tiles_, threads_, tiles + threads_ * thread_bytes_);
  parallel_for(threads_, threads_, [&](int thread, Index /*first*/, Index /*last*/) {
    run_tiles(Claims(shares, thread), sources, targets, tiles + thread * thread_bytes_);
  });
}

}  // namespace brickfield::cpu
