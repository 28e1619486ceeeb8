#pragma once

#include <optional>
#include <string>
#include <vector>

#include "brickfield/device.hpp"
#include "layout/box.hpp"

namespace brickfield {

/// The kinds of memory that a schedule names. All but the first two are workspace.
enum class Space {
  source,      ///< The buffers that the caller transforms from.
  target,      ///< The buffers that the caller transforms to.
  inbox_even,  ///< What exchanges 0, 2, ... store directly. On the host, other ranks of the node can reach it.
  inbox_odd,   ///< The same for exchanges 1, 3, ...
  common,      ///< What the GPUs of a node all work on between two stages.
  send,
  receive,
  scratch,  ///< Between the passes of one box.
};

struct Buffer {
  Space space;
  int rank;
  /// In the caller's spaces, its place among the buffers of all arrays. In workspace, 0 for the host and 1 + n for GPU
  /// n.
  int index;

  static Buffer workspace(Space space, int rank, Device device) {
    return {space, rank, device.is_gpu() ? device.index + 1 : 0};
  }
  bool is_workspace() const { return space > Space::target; }
  Device workspace_device() const { return index == 0 ? host : gpu(index - 1); }

  friend auto operator<=>(const Buffer&, const Buffer&) = default;
};

std::string to_string(const Buffer& buffer);

/// Where a box of indices lies: index `i` is `offset + sum((i - box.lower) * strides)` bytes into the buffer.
struct Piece {
  Box box;
  Buffer buffer;
  Index offset;
  Indices strides;
  /// What the next of several arrays adds: to the offset in workspace, and otherwise to the buffer's index.
  Index pitch = 0;

  /// The same memory, for the indices that `window` holds too.
  Piece within(const Box& window) const;
};

/// How elements are stored, if not as they are computed.
struct Encoding {
  /// `f16` or `bf16`.
  std::optional<Type> narrow{};
  /// Whether the imaginary parts lie in the buffer after a piece's own, at the same offsets.
  bool planar = false;

  bool is_plain() const { return !narrow && !planar; }
  friend bool operator==(const Encoding&, const Encoding&) = default;
};

/// An array as disjoint pieces that cover the indices from zero to `extents`.
struct View {
  /// As it is computed.
  Type type;
  Indices extents;
  std::vector<Piece> pieces;
  Encoding encoding{};

  /// The parts of `pieces` that lie in `window`, with indices counted from its corner. Pieces that continue one another
  /// in one buffer become one.
  static View of(Type type, const Box& window, const std::vector<Piece>& pieces, const Encoding& encoding = {});

  int axes() const { return static_cast<int>(extents.size()); }
  Index bytes() const { return product(extents) * size_of(type); }

  /// The bytes of a stored real number, and those of an element that lie in one buffer.
  Index number_bytes() const { return size_of(encoding.narrow.value_or(real_of(type))); }
  Index element_bytes() const { return number_bytes() * (is_complex(type) && !encoding.planar ? 2 : 1); }

  /// The indices `start + i * step` of an axis, for `i < count`.
  View along(int axis, Index start, Index step, Index count) const;

  /// Complex elements get a new last axis for their two parts.
  View as_reals() const;

  /// Whether a boundary between pieces crosses the axis.
  bool is_cut(int axis) const;

  /// The axes from the slowest to the fastest, as the largest piece stores them.
  std::vector<int> order() const;

  /// Whether neighbours along the axis are neighbours in memory, in every piece.
  bool is_contiguous(int axis) const;

  /// Makes two axes of one: `axis` keeps `count` entries, and a new last axis gets the rest. The old index is
  /// `axis * rest + last` if `high`, and otherwise `axis + count * last`.
  void split(int axis, Index count, bool high);

  /// Whether index `outer * extents[inner] + inner` could replace the two.
  bool can_merge(int outer, int inner) const;

  /// Moves `outer` into `inner`, leaving it with extent 1.
  void merge(int outer, int inner);

  /// Keeps only these axes, in this order. The others must have extent 1.
  void select(const std::vector<int>& axes);
};

Indices with_extent(Indices extents, int axis, Index extent);

/// The entries of `values` at `axes`.
Indices selected(const Indices& values, const std::vector<int>& axes);

/// Writes the range `lower <= i < upper` as boxes of (i / width, i % width): three at most.
std::vector<Box> fold_range(Index lower, Index upper, Index width);

}  // namespace brickfield
