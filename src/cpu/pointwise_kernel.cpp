#include "cpu/pointwise_kernel.hpp"

#include <cstring>

#include "cpu/parallel.hpp"
#include "cpu/pointwise_steps.hpp"
#include "cpu/window.hpp"
#include "layout/box_index.hpp"
#include "layout/strides.hpp"

namespace brickfield::cpu {
namespace {

bool is_mirror(const Pass& pass) { return pass.multiply && pass.multiply->kind == Multiply::Kind::mirror; }

}  // namespace

PointwiseKernel::PointwiseKernel(const Pass& pass, const Kernels& kernels, int threads)
    : pass_(pass), kernels_(kernels), factors_(multiplier(pass), pass.source.type), convert_(converter_for(pass)) {
  const BoxIndex sources = BoxIndex::of(pass.source.pieces);
  for (int target = 0; target < std::ssize(pass.target.pieces); ++target) {
    const Box& box = pass.target.pieces[target].box;
    if (is_mirror(pass)) {
      add(0, target, box);
      continue;
    }
    for (const int source : sources.find(box)) add(source, target, intersect(box, pass.source.pieces[source].box));
    for (const Box& beyond : subtract(box, Box::of(pass.source.extents))) add(-1, target, beyond);
  }
  threads_ = useful_threads(threads, moves_.back().tiles_so_far, pass.target.bytes());
}

void PointwiseKernel::add(int source, int target, const Box& box) {
  const Piece to = pass_.target.pieces[target].within(box);
  Piece from = source >= 0 ? pass_.source.pieces[source] : to;
  if (is_mirror(pass_)) {
    from.box.upper = pass_.target.extents;
    from.strides[pass_.multiply->axis] = 0;
  }
  from = from.within(box);
  Indices extents = box.extents();
  const int inner = memory_order(extents, to.strides).back();
  std::vector<int> order = memory_order(extents, source >= 0 ? pass_.source.pieces[source].strides : to.strides);
  const bool transposes = order.back() != inner;
  const bool has_mirrors = is_mirror(pass_) && inner == pass_.multiply->axis && !pass_.target.is_cut(inner) &&
                           pass_.source.is_contiguous(inner) && pass_.target.is_contiguous(inner);
  if (has_mirrors) extents[inner] = pass_.multiply->length / 4 + 1;
  std::erase(order, inner);
  const int outer = order.empty() ? -1 : order.back();
  Indices tile(extents.size(), 1);
  tile[inner] = std::min<Index>(extents[inner], has_mirrors ? mirror_period : transposes ? 32 : 8192);
  if (outer >= 0) tile[outer] = std::min<Index>(extents[outer], transposes ? 32 : 8192 / tile[inner]);
  const Index tiles = (moves_.empty() ? 0 : moves_.back().tiles_so_far) + tile_count(extents, tile);
  moves_.push_back({source, target, from, to, inner, outer, extents, tile, has_mirrors, tiles});
}

void PointwiseKernel::run_tile(const Move& move, Index number, std::span<char* const> sources,
                               std::span<char* const> targets) const {
  Window window;
  window.seek(move.extents, move.tile, number);
  const int axis = pass_.multiply ? pass_.multiply->axis : pass_.axes();
  Run run{targets[move.target] + move.to.offset,
          move.to.strides[move.inner],
          move.source >= 0 ? sources[move.source] + move.from.offset : nullptr,
          move.from.strides[move.inner],
          window.extent(move.inner),
          pass_.multiply ? move.to.box.lower[axis] + window.lower[axis] : 0,
          axis == move.inner ? 1 : 0,
          is_mirror(pass_) ? pass_.source.pieces[0].strides[axis] : 0};
  const auto advance = [&](int a, Index steps) {
    run.to += steps * move.to.strides[a];
    if (run.from != nullptr) run.from += steps * move.from.strides[a];
  };
  for (int a = 0; a < pass_.axes(); ++a) advance(a, window.lower[a]);

  const Index bytes = size_of(pass_.target.type);
  const bool is_contiguous = run.from != nullptr && pass_.source.type == pass_.target.type && run.to_stride == bytes;
  const bool is_plain = is_contiguous && run.from_stride == bytes && !pass_.multiply && pass_.scale == 1;
  const bool is_product = is_contiguous && run.from_stride == bytes && run.index_step == 1;
  for (Index left = move.outer >= 0 ? window.extent(move.outer) : 1;;) {
    if (is_product) {
      kernels_.multiply_line(run.to, run.from, factors_.data() + run.index * bytes, pass_.scale, run.count);
    } else if (move.has_mirrors) {
      kernels_.mirror_line(
          run.to - run.index * bytes, run.from, pass_.multiply->length / 2, factors_.data(),
          run.index == 0 ? nullptr : factors_.data() + (mirror_period + run.index / mirror_period) * bytes,
          pass_.inverse, run.index, run.index + run.count);
    } else if (!is_plain) {
      convert_(run, pass_, factors_.data());
    } else if (pass_.streams) {
      kernels_.stream(run.to, run.from, run.count * bytes);
    } else {
      std::memmove(run.to, run.from, run.count * bytes);
    }
    if (--left == 0) break;
    advance(move.outer, 1);
    run.index += axis == move.outer ? 1 : 0;
  }
}

void PointwiseKernel::run(std::span<char* const> sources, std::span<char* const> targets, char* /*tiles*/,
                          Stream /*stream*/) {
  parallel_for(threads_, moves_.back().tiles_so_far, [&](int /*thread*/, Index first, Index last) {
    auto move =
        std::partition_point(moves_.begin(), moves_.end(), [&](const Move& m) { return m.tiles_so_far <= first; });
    for (Index tile = first; tile < last; ++tile) {
      if (tile == move->tiles_so_far) ++move;
      run_tile(*move, tile - (move == moves_.begin() ? 0 : move[-1].tiles_so_far), sources, targets);
    }
    if (pass_.streams) kernels_.fence();
  });
}

}  // namespace brickfield::cpu
