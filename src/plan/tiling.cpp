#include "plan/tiling.hpp"

#include <algorithm>
#include <utility>

#include "plan/cost.hpp"

namespace brickfield {
namespace {

/// The points in a tile, with the padding of its recipes.
Index points_of(const Pass& pass, const Engine& engine) {
  Index points = 1;
  for (int a = 0; a < pass.axes(); ++a) {
    const Transform* transform = pass.transform_along(a);
    if (transform == nullptr || (transform->is_woven() && !engine.is_gpu)) {
      points *= pass.tile[a];
    } else {
      const Index footprint = transform->recipe.footprint();
      points *= transform->is_woven() ? 2 * footprint + 2 : footprint + (transform->real ? 1 : 0);
    }
  }
  return points;
}

/// At most about `wanted`, a multiple of `step`, and such that the last tile is nearly as large as the others.
Index even_share(Index extent, Index wanted, Index step) {
  return std::min(extent, round_up(ceil_div(extent, ceil_div(extent, wanted)), step));
}

/// Only split slots can be turned, or twiddled with another factor in each lane.
void settle_method(Pass& pass, const Engine& engine) {
  const Type type = pass.tile_type();
  const bool twiddles_along = pass.twiddle && pass.twiddle->weights.back() != 0;
  if (!pass.method.interleaves ||
      !(twiddles_along || (pass.turn >= 0 && fits(engine, type, points_of(pass, engine), true))))
    return;
  pass.method = {};
  for (Transform& transform : pass.transforms)
    transform.recipe = choose_recipe(transform.recipe.length, type, engine.with({}));
}

/// Across the rows, real kinds always work on split slots.
void settle_woven(Pass& pass, const Engine& engine) {
  for (Transform& transform : pass.transforms) {
    if (!transform.is_woven() || transform.axis == pass.last() || !pass.method.interleaves) continue;
    transform.recipe = choose_recipe(transform.recipe.length, pass.tile_type(), engine.with({}));
  }
}

/// A CPU tile has one axis that is not transformed, at most: the one that fills the lanes.
void choose_cpu_tile(Pass& pass, const Engine& engine) {
  const Type type = pass.tile_type();
  Index lanes = engine.with({}).lanes(type);
  const Indices& extents = pass.extents();
  const Index points = points_of(pass, engine);
  int axis = pass.last();
  Index wanted = run_length(engine, type, points);
  if (pass.transform_along(pass.last()) != nullptr) {
    if (pass.transforms.size() > 1 || pass.axes() == 1) return;
    axis = pass.turn >= 0 ? pass.turn : pass.last() - 1;
    if (pass.turn < 0 && extents[axis] < 4 * lanes) {
      axis = static_cast<int>(std::max_element(extents.begin(), extents.end() - 1) - extents.begin());
    }
    // Lines that are not contiguous need long runs of neighbours, as columns do.
    if (pass.turn < 0 || pass.method.interleaves)
      wanted = std::clamp<Index>(engine.tile_bytes / 8 / (points * size_of(type)), 1, 1024);
    if (pass.method.interleaves) lanes = 1;
  }
  pass.tile[axis] = even_share(extents[axis], wanted, lanes);
  if (pass.twiddle) return;  // Its rounding depends on the tile, which therefore must not depend on the threads.
  const Index threads = useful_threads(engine.units, engine.units, pass.target.bytes());
  for (; wanted > lanes && threads > 1 && tile_count(pass.extents(), pass.tile) < 4 * threads; wanted /= 2) {
    pass.tile[axis] = even_share(extents[axis], wanted / 2, lanes);
  }
}

/// Doubles the tile along the fastest axis of `view` that it does not span, if that fits. Returns whether it did.
bool grow(Pass& pass, const View& view, const Engine& engine, Index up_to_run) {
  const std::vector<int> order = view.order();
  Index run = 1;
  for (auto axis = order.rbegin(); axis != order.rend(); ++axis) {
    Index& extent = pass.tile[*axis];
    run *= extent;
    if (run >= up_to_run) return false;
    if (extent == pass.extents()[*axis]) continue;
    const Index before = std::exchange(extent, std::min(2 * extent, pass.extents()[*axis]));
    if (fits(engine, pass.tile_type(), points_of(pass, engine), false)) return true;
    extent = before;
    return false;
  }
  return false;
}

/// The strands of a packed real kind take the registers that a GPU's largest butterflies would need.
void narrow_radices(Transform& transform) {
  if (transform.recipe.length >= transform.length) return;
  std::vector<int> radices;
  for (const int radix : transform.recipe.radices) {
    const Indices factors = divisors(radix);
    const int factor = radix > 24 ? static_cast<int>(factors[factors.size() / 2]) : radix;
    if (factor < radix) radices.push_back(radix / factor);
    radices.push_back(factor);
  }
  transform.recipe.radices = radices;
}

/// A GPU tile takes runs of neighbours in both source and target, and then more until a block has enough to do.
void choose_gpu_tile(Pass& pass, const Engine& engine) {
  const Type type = pass.tile_type();
  Index run = run_length(engine, type, points_of(pass, engine));
  // Real kinds have more to do for each byte, which smaller blocks overlap better.
  if (pass.is_woven()) run = std::min(run, 128 / size_of(type));
  for (bool grew = true; grew;) {
    grew = grow(pass, pass.source, engine, run);
    grew |= grow(pass, pass.target, engine, run);
  }
  const Index enough = (Index{32} << 10) / size_of(type);
  while (2 * points_of(pass, engine) <= enough &&
         (points_of(pass, engine) < 512 || tile_count(pass.extents(), pass.tile) >= Index{8} * engine.units)) {
    if (!grow(pass, pass.source, engine, enough)) break;
  }
}

}  // namespace

void choose_tile(Pass& pass, const Engine& engine) {
  // In place, the target's cache lines have just been loaded, so there is less to gain.
  const bool in_place = pass.source.pieces[0].buffer == pass.target.pieces[0].buffer;
  pass.streams = pass.target.bytes() > (in_place ? 3 : 1) * engine.stream_bytes;
  pass.prefetches = pass.source.bytes() > engine.prefetch_bytes;
  if (pass.transforms.empty()) return;
  pass.tile.assign(pass.axes(), 1);
  for (const Transform& transform : pass.transforms) pass.tile[transform.axis] = pass.extents()[transform.axis];
  const int fastest = pass.target.order().back();
  pass.turn = fastest != pass.last() && pass.target.extents[fastest] > 1 ? fastest : -1;
  if (engine.is_gpu) {
    if (pass.is_woven()) narrow_radices(pass.transforms.front());
    choose_gpu_tile(pass, engine);
  } else {
    pass.is_woven() ? settle_woven(pass, engine) : settle_method(pass, engine);
    choose_cpu_tile(pass, engine);
  }
  // Turning takes the rows last.
  const bool reorders = pass.reproducible && pass.transforms.size() > 1;
  if (pass.turn >= 0 && (pass.tile[pass.turn] == 1 || reorders)) pass.turn = -1;
}

}  // namespace brickfield
