#pragma once

#include <span>
#include <vector>

#include "cpu/coding.hpp"
#include "cpu/window.hpp"
#include "layout/box_index.hpp"
#include "plan/view.hpp"

namespace brickfield::cpu {

/// Presents a tile of a view as contiguous rows: in the view's own memory where it has such rows, and otherwise in a
/// staging area that is gathered or scattered.
class Port {
 public:
  struct Setup {
    /// The extents of a full tile, in the view's elements.
    Indices tile;
    /// The axis along the rows, and those across them, over which rows are numbered in C order.
    int along;
    std::vector<int> across;
    /// The numbers of the rows in the order in which to list them.
    std::vector<std::int32_t> order;
    /// Kernels touch so many elements of a row, however short it is.
    Index least_width;
  };

  struct Access {
    Rows rows;
    Window window;
    bool is_staged;
    /// Whether each row begins and ends with a cache line.
    bool is_aligned;
    /// The rows in the view's own memory, one for each plane, and their bytes; none if they have gaps.
    Rows stored;
    Index planes;
    Index stored_bytes;
  };

  Port(const View& view, Setup setup, const Kernels& kernels);

  /// Finds the rows of tile `number`. `memory` has `memory_bytes()`, and is in use for as long as `access` is.
  void open(Access& access, Index number, std::span<char* const> buffers, char* memory) const;

  /// For a staged tile, copies from the view or to it.
  void gather(const Access& access, std::span<char* const> buffers) const { move(access, buffers, true); }
  void scatter(const Access& access, std::span<char* const> buffers) const { move(access, buffers, false); }

  Index row_bytes(const Access& access) const { return access.window.extent(setup_.along) * element_bytes_; }
  /// Only a tile with one axis across its rows can have fewer than a full one.
  Index rows_in(const Access& access) const {
    return setup_.across.size() == 1 ? access.window.extent(setup_.across[0]) : std::ssize(setup_.order);
  }
  Index memory_bytes() const { return list_bytes() + staging_bytes_; }
  Index table_bytes() const;

 private:
  Index list_bytes() const;
  void list_planes(Access& access, Index distance, char* memory) const;
  void move(const Access& access, std::span<char* const> buffers, bool inward) const;
  std::vector<Index> offsets_for(const Indices& strides) const;

  View view_;
  Setup setup_;
  Coder coder_;
  Index element_bytes_;
  /// Whether rows have no gaps, and whether kernels can also use them as they are.
  bool is_dense_;
  bool is_contiguous_;
  BoxIndex index_;
  /// For each row's number, where `setup_.order` lists it.
  std::vector<std::int32_t> listed_at_;
  /// What a step along each axis adds to a row's number.
  Indices row_weights_;
  /// The rows of a view of one piece, from the tile's corner, and the bits that any of them has.
  std::vector<Index> offsets_;
  Index offset_bits_ = 0;
  Indices staging_strides_;
  /// The tile's axes, from the slowest in the view.
  std::vector<int> staging_order_;
  std::vector<Index> staging_offsets_;
  Index staging_bytes_ = 0;
};

}  // namespace brickfield::cpu
