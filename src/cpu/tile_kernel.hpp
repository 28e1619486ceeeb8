#pragma once

#include <array>
#include <optional>

#include "cpu/port.hpp"
#include "cpu/program.hpp"
#include "cpu/shares.hpp"
#include "cpu/twiddles.hpp"
#include "device/backend.hpp"

namespace brickfield::cpu {

/// Deals the tiles of a pass with transforms out to threads, and finds each one's rows.
///
/// A tile is rows of neighbours in memory. *Columns* are the transforms across the rows, and *lines* the work along
/// them. A pass has either or both, in either order; the first reads the source, the second writes the target, and
/// between them the tile is a block.
class TileKernel : public Kernel {
 public:
  void run(std::span<char* const> sources, std::span<char* const> targets, char* tiles, Stream stream) final;

  Footprint footprint() const;

 protected:
  /// The tile that a thread is at.
  struct Tile {
    const Port::Access* source = nullptr;
    /// Null at the thread's last tile.
    const Port::Access* next = nullptr;
    Port::Access target;
    /// The thread's own.
    char* memory = nullptr;
    /// Its rows, and the complex elements in each.
    Index rows = 0;
    Index width = 0;
    /// Whether to store past the caches.
    bool streams = false;
    Lookahead ahead;
    Index known_factors = -1;
  };

  /// A row that needs no more memory than this can be transformed on any thread's stack.
  static constexpr Index stack_bytes = Index{40} << 10;

  TileKernel(const Pass& pass, const Kernels& kernels, int threads);

  virtual void run_tile(Tile& tile) const = 0;
  virtual Index own_table_bytes() const = 0;

  /// Whether the pass is one contiguous row, which needs so much memory, and could have a shortcut.
  bool is_one_short_row(Index memory_bytes) const;

  /// Reserves memory for each thread, and returns where it begins.
  Index reserve(Index bytes);

  /// Makes the program of the columns, if there are any, and its block.
  void add_columns(const SlotKernels& slots, bool loads, bool stores);

  /// For a side whose rows run along the last axis. Without an `order` they are listed by number.
  Port::Setup rows_of(const View& view, const std::vector<std::int32_t>* order, Index least_width) const;
  void add_ports(Port::Setup source, Port::Setup target);

  /// Spreads the fetching of source rows over the work on so many vectors. Row `tile.rows` is the next tile's first.
  Lookahead* look_ahead(Tile& tile, Index first, Index count, Index vectors) const;

  /// The same for the tile's target, once no source is left to fetch.
  Lookahead* look_at_target(Tile& tile, Index vectors) const;

  /// Where rows are transformed one by one: how many to ask for at a time, while as many before them are worked on.
  Index rows_per_batch(const Tile& tile) const;

  /// Runs the columns, with the pass's twiddle if `twiddles_` has it for the rows.
  void run_columns(Tile& tile, Lookahead* ahead) const;

  /// The same after the lines, when no source is left to fetch but the target's cache lines may be.
  void finish_with_columns(Tile& tile) const;

  Pass pass_;
  const Kernels& kernels_;
  /// The axes across the rows, over which they are numbered.
  std::vector<int> across_;
  Index rows_ = 1;
  std::optional<Program> columns_;
  std::optional<Twiddles> twiddles_;
  std::optional<Port> source_;
  std::optional<Port> target_;
  Index block_at_ = 0;
  Index factors_at_ = 0;

 private:
  void run_tiles(Claims claims, std::span<char* const> sources, std::span<char* const> targets, char* memory) const;
  Index rows_in(const Port::Access& source) const;
  Lookahead* fetch(Lookahead& ahead, const Port& port, const Port::Access& access, Index first, Index count,
                   Index vectors) const;

  Index tiles_;
  int threads_;

  Index thread_bytes_ = 0;
  Index spare_at_ = 0;
  Index target_at_ = 0;
  std::array<Index, 2> sources_at_{};
};

/// The numbers from 0 to `count - 1`.
std::vector<std::int32_t> in_order(Index count);

}  // namespace brickfield::cpu
