#include "cpu/port.hpp"

#include "cpu/constants.hpp"

namespace brickfield::cpu {
namespace {

/// The part of a tile that lies in one piece, and its distances from a corner of each.
struct Overlap {
  Overlap(const Piece& piece, const Window& window, const Indices& tile_strides) : in_piece(piece.offset) {
    for (int a = 0; a < piece.box.axes(); ++a) {
      const Index lower = std::max(window.lower[a], piece.box.lower[a]);
      extents[a] = std::min(window.upper[a], piece.box.upper[a]) - lower;
      in_piece += (lower - piece.box.lower[a]) * piece.strides[a];
      in_tile += (lower - window.lower[a]) * tile_strides[a];
    }
  }

  /// Calls `visit(in_piece, in_tile)` for each index over the first `count` of `axes`.
  template <class Visit>
  void each(const int* axes, std::size_t count, const Indices& piece_strides, const Indices& tile_strides,
            Index piece_at, Index tile_at, const Visit& visit) const {
    if (count == 0) return visit(piece_at, tile_at);
    for (Index i = 0; i < extents[*axes]; ++i, piece_at += piece_strides[*axes], tile_at += tile_strides[*axes]) {
      if (count == 1) {
        visit(piece_at, tile_at);
      } else {
        each(axes + 1, count - 1, piece_strides, tile_strides, piece_at, tile_at, visit);
      }
    }
  }

  Point extents;
  Index in_piece;
  Index in_tile = 0;
};

}  // namespace

Port::Port(const View& view, Setup setup, const Kernels& kernels)
    : view_(view),
      setup_(std::move(setup)),
      coder_(view, kernels),
      element_bytes_(size_of(view.type)),
      is_dense_(view.is_contiguous(setup_.along)),
      is_contiguous_(is_dense_ && view.encoding.is_plain()),
      index_(BoxIndex::of(view.pieces)),
      listed_at_(setup_.order.size()),
      row_weights_(view.axes()) {
  for (std::size_t i = 0; i < setup_.order.size(); ++i) listed_at_[setup_.order[i]] = static_cast<std::int32_t>(i);
  Index rows = 1;
  for (auto axis = setup_.across.rbegin(); axis != setup_.across.rend(); ++axis) {
    row_weights_[*axis] = rows;
    rows *= setup_.tile[*axis];
  }
  if (view.pieces.size() == 1) offsets_ = offsets_for(view.pieces[0].strides);
  for (const Index offset : offsets_) offset_bits_ |= offset;

  const Index width = setup_.tile[setup_.along];
  const Index last_width = (view.extents[setup_.along] - 1) % width + 1;
  if (is_contiguous_ && !view.is_cut(setup_.along) && last_width >= setup_.least_width) return;
  const Index pitch = (ceil_div(std::max(width, setup_.least_width) * element_bytes_, 64) | 1) * 64;
  staging_strides_ = row_weights_;
  for (Index& stride : staging_strides_) stride *= pitch;
  staging_strides_[setup_.along] = element_bytes_;
  staging_offsets_ = offsets_for(staging_strides_);
  staging_bytes_ = rows * pitch;
  for (const int axis : view.order()) {
    if (setup_.tile[axis] > 1 || axis == setup_.along) staging_order_.push_back(axis);
  }
}

std::vector<Index> Port::offsets_for(const Indices& strides) const {
  std::vector<Index> offsets;
  offsets.reserve(setup_.order.size());
  for (const std::int32_t row : setup_.order) {
    Index& offset = offsets.emplace_back();
    for (const int axis : setup_.across) offset += row / row_weights_[axis] % setup_.tile[axis] * strides[axis];
  }
  return offsets;
}

Index Port::list_bytes() const {
  const Index lists = view_.pieces.size() > 1 ? 1 : view_.encoding.planar ? 2 : 0;
  return round_up(lists * std::ssize(listed_at_) * 8, 64);
}

void Port::list_planes(Access& access, Index distance, char* memory) const {
  auto* const offsets = reinterpret_cast<Index*>(memory);
  for (std::size_t i = 0; i < offsets_.size(); ++i) {
    offsets[2 * i] = offsets_[i];
    offsets[2 * i + 1] = offsets_[i] + distance;
  }
  access.stored.offsets = offsets;
  access.planes = 2;
}

Index Port::table_bytes() const {
  return bytes_in(setup_.order) + bytes_in(listed_at_) + bytes_in(offsets_) + bytes_in(staging_offsets_);
}

void Port::open(Access& access, Index number, std::span<char* const> buffers, char* memory) const {
  Window& window = access.window;
  window.seek(view_.extents, setup_.tile, number);
  access.is_staged = !is_contiguous_ || window.extent(setup_.along) < setup_.least_width;
  Index bits = row_bytes(access);
  if (view_.pieces.size() == 1) {
    const Piece& piece = view_.pieces[0];
    access.rows = {buffers[0] + piece.offset, offsets_.data()};
    for (int a = 0; a < view_.axes(); ++a) access.rows.base += window.lower[a] * piece.strides[a];
    bits |= offset_bits_ | reinterpret_cast<std::intptr_t>(access.rows.base);
  } else {
    auto* const offsets = reinterpret_cast<Index*>(memory);
    access.rows = {memory, offsets};
    index_.each(window, [&](int i) {
      const Piece& piece = view_.pieces[i];
      const Overlap part(piece, window, row_weights_);
      access.is_staged = access.is_staged || part.extents[setup_.along] != window.extent(setup_.along);
      if (access.is_staged) return;
      const Index start = reinterpret_cast<std::intptr_t>(buffers[i]) - reinterpret_cast<std::intptr_t>(memory);
      part.each(setup_.across.data(), setup_.across.size(), piece.strides, row_weights_, start + part.in_piece,
                part.in_tile, [&](Index offset, Index row) { bits |= offsets[listed_at_[row]] = offset; });
    });
  }
  access.is_aligned = !access.is_staged && bits % 64 == 0;
  const bool has_rows = !access.is_staged || (is_dense_ && view_.pieces.size() == 1);
  access.stored = access.rows;
  access.planes = has_rows ? 1 : 0;
  access.stored_bytes = window.extent(setup_.along) * view_.element_bytes();
  if (has_rows && view_.encoding.planar) list_planes(access, buffers[1] - buffers[0], memory);
  if (access.is_staged) access.rows = {memory + list_bytes(), staging_offsets_.data()};
}

void Port::move(const Access& access, std::span<char* const> buffers, bool inward) const {
  const int fastest = staging_order_.back();
  const Index staged_stride = staging_strides_[fastest];
  index_.each(access.window, [&](int i) {
    const Piece& piece = view_.pieces[i];
    const Overlap part(piece, access.window, staging_strides_);
    const Index stride = piece.strides[fastest];
    const Index count = part.extents[fastest];
    part.each(staging_order_.data(), staging_order_.size() - 1, piece.strides, staging_strides_, part.in_piece,
              part.in_tile, [&](Index offset, Index staged) {
                if (inward) {
                  coder_.read(access.rows.base + staged, staged_stride, coder_.at(buffers, i, offset), stride, count);
                } else {
                  coder_.write(coder_.at(buffers, i, offset), stride, access.rows.base + staged, staged_stride, count);
                }
              });
  });
}

}  // namespace brickfield::cpu
