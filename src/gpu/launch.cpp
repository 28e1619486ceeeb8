#include "gpu/launch.hpp"

#include <algorithm>
#include <bit>

#include "gpu/piece_map.hpp"

namespace brickfield::gpu_kernel {
namespace {

Index word_of(const void* address) { return reinterpret_cast<std::intptr_t>(address); }

template <class T>
std::shared_ptr<void> upload(const Context& context, const std::vector<T>& values) {
  return context.allocate(std::ssize(values) * static_cast<Index>(sizeof(T)), values.data());
}

}  // namespace

Launch::Launch(const Pass& pass, const Blueprint& blueprint, Functions functions, const Context& context)
    : context_(context),
      functions_(functions),
      axes_(pass.axes()),

      blocks_(static_cast<unsigned>(blueprint.blocks)),
      cluster_(blueprint.shape.cluster),
      threads_(blueprint.shape.threads),
      shared_bytes_(static_cast<unsigned>(blueprint.shared_bytes)),
      source_(operand_of(pass.source, blueprint.shape.source.element)),
      target_(operand_of(pass.target, blueprint.shape.target.element)),
      words_(leading_words + axis_lists * axes_) {
  std::vector<Exact> values;
  for (const Table& table : blueprint.tables) std::ranges::copy(table.values(), std::back_inserter(values));
  constants_ =
      blueprint.type == c64 ? upload(context, rounded<float>(values)) : upload(context, rounded<double>(values));
  if (pass.twiddle) {
    words_[bias_word] = pass.twiddle->bias;
    set_list(weight_list, pass.twiddle->weights);
    if (blueprint.shape.root_shift != 0) {
      const Roots roots(pass.twiddle->order);
      coarse_ = upload(context, rounded<double>(roots.coarse));
      fine_ = upload(context, rounded<double>(roots.fine));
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

void Launch::set_list(PerAxis list, const Indices& values) {
  std::ranges::copy(values, words_.begin() + leading_words + Index{list} * axes_);
}

Launch::Operand Launch::operand_of(const View& view, Element element) const {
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
  operand.map = upload(context_, map);
  operand.first_piece_word = std::ssize(map) - operand.pieces * (piece_words + axes_);
  return operand;
}

void Launch::bind(const Operand& operand, std::span<char* const> buffers, int side, CUstream stream) {
  Index bits = operand.address_bits;
  for (const char* buffer : buffers) bits |= word_of(buffer);
  words_[source_aligned_word + side] = bits % operand.alignment == 0 ? 1 : 0;
  words_[source_word + side] = operand.map ? word_of(operand.map.get()) : word_of(buffers[0]) + operand.origin;
  words_[source_plane_word + side] = word_of(buffers.back()) - word_of(buffers[0]);
  for (Index plane = 0; operand.map && plane < operand.planes; ++plane) {
    for (Index first = 0; first < operand.pieces; first += addresses_per_launch) {
      Index* piece =
          static_cast<Index*>(operand.map.get()) + operand.first_piece_word + first * (piece_words + axes_) + plane;
      int count = static_cast<int>(std::min<Index>(addresses_per_launch, operand.pieces - first));
      std::array<char*, addresses_per_launch> addresses{};
      std::copy_n(buffers.begin() + plane * operand.pieces + first, count, addresses.begin());
      std::array<void*, 3> arguments{&piece, &count, &addresses};
      check(cuLaunchKernel(functions_.set_addresses, 1, 1, 1, 1, 1, 1, 0, stream, arguments.data(), nullptr),
            "launching a pass");
    }
  }
}

void Launch::run(std::span<char* const> sources, std::span<char* const> targets, char* /*tiles*/, Stream stream) {
  const Context::Scope scope(context_);
  auto* const queue = static_cast<CUstream>(stream);
  bind(source_, sources, 0, queue);
  bind(target_, targets, 1, queue);
  void* arguments = words_.data();
  CUlaunchAttribute cluster{};
  cluster.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
  cluster.value.clusterDim = {cluster_, 1, 1};
  const CUlaunchConfig launch{blocks_, 1, 1, threads_, 1, 1, shared_bytes_, queue, &cluster, cluster_ > 1 ? 1U : 0U};
  check(cuLaunchKernelEx(&launch, functions_.pass, &arguments, nullptr), "launching a pass");
}

Index Launch::table_bytes(const Pass& pass, const Blueprint& blueprint) {
  const Index roots = pass.twiddle && blueprint.shape.root_shift != 0 ? Roots::size(pass.twiddle->order) : 0;
  return blueprint.constant_count() * size_of(blueprint.type) + roots * size_of(c128) +
         (piece_map_size(pass.source) + piece_map_size(pass.target)) * static_cast<Index>(sizeof(Index));
}

}  // namespace brickfield::gpu_kernel
