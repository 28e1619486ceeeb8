#include "cpu/pointwise_kernel.hpp"

#include <cstring>
#include <utility>

#include "cpu/parallel.hpp"
#include "cpu/pointwise_steps.hpp"
#include "cpu/window.hpp"
#include "layout/box_index.hpp"
#include "layout/strides.hpp"
#include "plan/tiling.hpp"

namespace brickfield::cpu {
namespace {

/// The most elements in a run that may need a copy.
constexpr Index staged_run = 1024;

struct alignas(64) Staged {
  char bytes[staged_run * size_of(c128)];
};

bool is_mirror(const Pass& pass) { return pass.multiply && pass.multiply->kind == Multiply::Kind::mirror; }

}  // namespace

PointwiseKernel::PointwiseKernel(const Pass& pass, const Kernels& kernels, int threads)
    : pass_(pass),
      kernels_(kernels),
      source_(pass.source, kernels),
      target_(pass.target, kernels),
      multiplies_(pass.multiply && !is_mirror(pass)),
      factors_(multiplier(pass), pass.source.type),
      convert_(converter_for(pass)) {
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
                           pass_.target.encoding.is_plain() && pass_.source.is_contiguous(inner) &&
                           pass_.target.is_contiguous(inner);
  if (has_mirrors) extents[inner] = pass_.multiply->length / 4 + 1;
  std::erase(order, inner);
  const int outer = order.empty() ? -1 : order.back();
  Indices tile(extents.size(), 1);
  const bool may_stage = multiplies_ || !pass_.source.encoding.is_plain() || !pass_.target.encoding.is_plain();
  tile[inner] = std::min<Index>(extents[inner], has_mirrors  ? mirror_period
                                                : transposes ? 32
                                                : may_stage  ? staged_run
                                                             : 8192);
  if (outer >= 0) tile[outer] = std::min<Index>(extents[outer], transposes ? 32 : 8192 / tile[inner]);
  const Index tiles = (moves_.empty() ? 0 : moves_.back().tiles_so_far) + tile_count(extents, tile);
  moves_.push_back({source, target, from, to, inner, outer, extents, tile, has_mirrors, tiles});
}

void PointwiseKernel::run_tile(const Move& move, Index number, std::span<char* const> sources,
                               std::span<char* const> targets) const {
  Window window;
  window.seek(move.extents, move.tile, number);
  const int axis = pass_.multiply ? pass_.multiply->axis : pass_.axes();
  Run run{nullptr,
          move.to.strides[move.inner],
          nullptr,
          move.from.strides[move.inner],
          window.extent(move.inner),
          pass_.multiply ? move.to.box.lower[axis] + window.lower[axis] : 0,
          axis == move.inner ? 1 : 0,
          is_mirror(pass_) ? pass_.source.pieces[0].strides[axis] : 0};
  Index from_offset = move.from.offset;
  Index to_offset = move.to.offset;
  const auto advance = [&](int a, Index steps) {
    from_offset += steps * move.from.strides[a];
    to_offset += steps * move.to.strides[a];
  };
  for (int a = 0; a < pass_.axes(); ++a) advance(a, window.lower[a]);

  const Index bytes = size_of(pass_.target.type);
  for (Index left = move.outer >= 0 ? window.extent(move.outer) : 1;;) {
    const Coder::Planes from = move.source >= 0 ? source_.at(sources, move.source, from_offset) : Coder::Planes{};
    const Coder::Planes to = target_.at(targets, move.target, to_offset);
    if (move.has_mirrors) {
      kernels_.mirror_line(
          to[0] - run.index * bytes, from[0], pass_.multiply->length / 2, factors_.data(),
          run.index == 0 ? nullptr : factors_.data() + (mirror_period + run.index / mirror_period) * bytes,
          pass_.inverse, run.index, run.index + run.count);
    } else {
      run_staged(run, from, to);
    }
    if (--left == 0) break;
    advance(move.outer, 1);
    run.index += axis == move.outer ? 1 : 0;
  }
}

void PointwiseKernel::run_staged(Run run, Coder::Planes from, Coder::Planes to) const {
  const auto needs_copy = [&](const View& view, Index stride) {
    return !view.encoding.is_plain() || (multiplies_ && stride != size_of(view.type));
  };
  Staged read;
  run.from = from[0];
  if (run.from != nullptr && needs_copy(pass_.source, run.from_stride)) {
    source_.read(read.bytes, size_of(pass_.source.type), from, run.from_stride, run.count);
    run.from = read.bytes;
    run.from_stride = size_of(pass_.source.type);
  }
  run.to = to[0];
  if (!needs_copy(pass_.target, run.to_stride)) return run_plain(run);
  Staged written;
  run.to = written.bytes;
  const Index stride = std::exchange(run.to_stride, size_of(pass_.target.type));
  run_plain(run);
  target_.write(to, stride, written.bytes, run.to_stride, run.count);
}

void PointwiseKernel::run_plain(const Run& run) const {
  if (multiplies_ && run.from != nullptr) return multiply(run);
  const Index bytes = size_of(pass_.target.type);
  const bool is_copy =
      run.from != nullptr && pass_.source.type == pass_.target.type && !pass_.multiply && pass_.scale == 1;
  if (!is_copy || run.from_stride != bytes || run.to_stride != bytes) {
    convert_(run, pass_, factors_.data());
  } else if (pass_.streams && pass_.target.encoding.is_plain()) {
    kernels_.stream(run.to, run.from, run.count * bytes);
  } else {
    std::memmove(run.to, run.from, run.count * bytes);
  }
}

/// One kernel serves every layout, so that all give the same bits.
void PointwiseKernel::multiply(const Run& run) const {
  const Index bytes = run.to_stride;
  const char* factors = factors_.data() + run.index * bytes;
  Staged repeated;
  if (run.index_step == 0) {
    copy_run(repeated.bytes, bytes, factors, 0, run.count, bytes);
    factors = repeated.bytes;
  }
  kernels_.multiply_line(run.to, run.from, factors, pass_.scale, run.count);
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
