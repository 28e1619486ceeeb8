#include "gpu/words.hpp"

#include <algorithm>
#include <bit>

#include "gpu/piece_map.hpp"

namespace brickfield::gpu_kernel {
namespace {

Index word_of(const void* address) { return reinterpret_cast<std::intptr_t>(address); }

template <class T>
std::shared_ptr<void> uploaded(const Words::Upload& upload, const std::vector<T>& values) {
  return upload(std::ssize(values) * static_cast<Index>(sizeof(T)), values.data());
}

}  // namespace

Words::Words(const Pass& pass, const Blueprint& blueprint, const Upload& upload)
    : axes_(pass.axes()),
      source_(operand_of(pass.source, blueprint.shape.source.element, upload)),
      target_(operand_of(pass.target, blueprint.shape.target.element, upload)),
      words_(leading_words + axis_lists * axes_) {
  std::vector<Exact> values;
  for (const Table& table : blueprint.tables) std::ranges::copy(table.values(), std::back_inserter(values));
  constants_ =
      blueprint.type == c64 ? uploaded(upload, rounded<float>(values)) : uploaded(upload, rounded<double>(values));
  if (pass.twiddle) {
    words_[bias_word] = pass.twiddle->bias;
    set_list(weight_list, pass.twiddle->weights);
    if (blueprint.shape.root_shift != 0) {
      const Roots roots(pass.twiddle->order);
      coarse_ = uploaded(upload, rounded<double>(roots.coarse));
      fine_ = uploaded(upload, rounded<double>(roots.fine));
    }
  }
  words_[constants_word] = word_of(constants_.get());
  words_[coarse_word] = word_of(coarse_.get());
  words_[fine_word] = word_of(fine_.get());
  words_[scale_word] = std::bit_cast<Index>(pass.scale);
  words_[inverse_word] = blueprint.inverse ? 1 : 0;
  words_[count_word] = product(blueprint.extents);
  words_[half_word] = pass.multiply ? pass.multiply->length / 2 : 0;
  set_list(extent_list, blueprint.extents);
  set_list(source_extent_list, pass.source.extents);
  set_list(source_stride_list, pass.source.pieces[0].strides);
  set_list(target_stride_list, pass.target.pieces[0].strides);
  Indices tiles = pass.tile;
  for (std::size_t a = 0; a < tiles.size(); ++a) tiles[a] = ceil_div(pass.extents()[a], tiles[a]);
  set_list(tile_count_list, tiles);
}

void Words::set_list(PerAxis list, const Indices& values) {
  std::ranges::copy(values, words_.begin() + leading_words + Index{list} * axes_);
}

Words::Operand Words::operand_of(const View& view, Element element, const Upload& upload) const {
  Operand operand{std::ssize(view.pieces), origin_of(view.pieces[0]), view.encoding.planar ? 2 : 1,
                  2 * view.number_bytes()};
  const bool has_pairs = element == Element::real_pairs;
  for (const Piece& piece : view.pieces) {
    operand.address_bits |= origin_of(piece);
    for (int a = 0; a < axes_ - (has_pairs ? 1 : 0); ++a)
      operand.address_bits |= view.extents[a] > 1 ? piece.strides[a] : 0;
    const bool is_paired = piece.strides.back() == view.element_bytes() && piece.box.lower.back() % 2 == 0;
    if (has_pairs && !is_paired) operand.address_bits |= 1;
  }
  const Indices map = piece_map(view);
  operand.map = uploaded(upload, map);
  operand.first_piece_word = std::ssize(map) - operand.pieces * (piece_words + axes_);
  return operand;
}

void Words::bind(const Operand& operand, std::span<char* const> buffers, int side, const SetAddresses& set_addresses) {
  Index bits = operand.address_bits;
  for (const char* buffer : buffers) bits |= word_of(buffer);
  words_[source_aligned_word + side] = bits % operand.alignment == 0 ? 1 : 0;
  words_[source_word + side] = operand.map ? word_of(operand.map.get()) : word_of(buffers[0]) + operand.origin;
  words_[source_plane_word + side] = word_of(buffers.back()) - word_of(buffers[0]);
  for (Index plane = 0; operand.map && plane < operand.planes; ++plane) {
    for (Index first = 0; first < operand.pieces; first += addresses_per_launch) {
      set_addresses(
          static_cast<Index*>(operand.map.get()) + operand.first_piece_word + first * (piece_words + axes_) + plane,
          buffers.subspan(plane * operand.pieces + first,
                          std::min<Index>(addresses_per_launch, operand.pieces - first)));
    }
  }
}

void* Words::bind(std::span<char* const> sources, std::span<char* const> targets, const SetAddresses& set_addresses) {
  bind(source_, sources, 0, set_addresses);
  bind(target_, targets, 1, set_addresses);
  return words_.data();
}

Index Words::table_bytes(const Pass& pass, const Blueprint& blueprint) {
  const Index roots = pass.twiddle && blueprint.shape.root_shift != 0 ? Roots::size(pass.twiddle->order) : 0;
  return blueprint.constant_count() * size_of(blueprint.type) + roots * size_of(c128) +
         (piece_map_size(pass.source) + piece_map_size(pass.target)) * static_cast<Index>(sizeof(Index));
}

}  // namespace brickfield::gpu_kernel
