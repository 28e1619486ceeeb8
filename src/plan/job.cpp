#include "plan/job.hpp"

#include <algorithm>
#include <cmath>

#include "layout/strides.hpp"
#include "plan/grouping.hpp"
#include "plan/scheme.hpp"
#include "plan/tiling.hpp"

namespace brickfield {
namespace {

/// The axes in the order in which they are transformed: from the fastest, but with the real one at its end.
std::vector<int> transform_order(const Job& job, const Engine& engine) {
  const bool ends_real = job.real_axis >= 0 && job.inverse;
  std::vector<int> order = job.axes;
  if (!engine.reproducible) {
    order = job.source.order();
    std::erase_if(order, [&](int axis) { return std::ranges::count(job.axes, axis) == 0; });
    if (!ends_real) std::ranges::reverse(order);
  }
  if (job.real_axis >= 0) order.insert(ends_real ? order.end() : order.begin(), job.real_axis);
  return order;
}

Index length_along(const Job& job, int axis) { return std::max(job.source.extents[axis], job.target.extents[axis]); }

Line line_along(const Job& job, int axis) {
  const Index length = length_along(job, axis);
  Line line{length, axis == job.real_axis, axis == job.source.order().back()};
  if (line.is_real) {
    line.length = packed_length(length);
    line.is_packed = line.length < length;
  } else if (job.kind(axis) != Kind::dft) {
    line.length = Scheme(job.kind(axis), length, job.inverse).points;
    line.woven = length;
  }
  return line;
}

Grouping choose_grouping(const Job& job, const std::vector<int>& order, const Engine& engine) {
  std::vector<Line> lines;
  lines.reserve(order.size());
  for (const int axis : order) lines.push_back(line_along(job, axis));
  const View& side = job.tile_side();
  Grouping split = group_lines(lines, product(side.extents), side.type, engine, !job.twiddle && !engine.reproducible);
  if (!std::isfinite(split.time))
    throw Error("the device's tiles are too small for a transform of " + to_string(side.extents) + ".");
  if (job.sharing != Sharing::same_places) return split;
  // A split axis moves rows about, which in place takes a copy of the data.
  Grouping whole = group_lines(lines, product(side.extents), side.type, engine, false);
  return whole.time < 1.4 * split.time ? whole : split;
}

/// Gives each digit an axis of its own in the job's views, and returns the passes, still without views.
std::vector<Pass> split_axes(Job& job, const std::vector<int>& order, const Grouping& grouping) {
  std::vector<Pass> passes;
  std::vector<int> next_axis = order;
  for (const Group& group : grouping.passes) {
    passes.push_back(
        {.device = job.device, .source = {}, .target = {}, .inverse = job.inverse, .method = group.method});
    for (const Digit& digit : group.digits) {
      const int axis = next_axis[digit.line];
      const Index length = length_along(job, axis);
      const bool is_dft = axis != job.real_axis && job.kind(axis) == Kind::dft;
      passes.back().transforms.push_back(
          {axis, axis == job.real_axis, digit.recipe, is_dft ? digit.recipe.length : length, job.kind(axis)});
      if (!is_dft || digit.recipe.length == length) continue;
      next_axis[digit.line] = job.source.axes();
      job.source.split(axis, digit.recipe.length, true);
      job.target.split(axis, digit.recipe.length, false);
      for (Pass& earlier : passes) {
        if (!earlier.twiddle) continue;
        Indices& weights = earlier.twiddle->weights;
        weights.push_back(weights[axis]);
        weights[axis] *= length / digit.recipe.length;
      }
      Indices weights(job.source.axes());
      weights.back() = 1;
      passes.back().twiddle = Twiddle{axis, length, weights};
    }
    std::vector<Transform>& transforms = passes.back().transforms;
    std::rotate(transforms.begin(), transforms.begin() + group.first, transforms.begin() + group.first + 1);
  }
  return passes;
}

}  // namespace

View JobPlanner::borrow(Type type, const Indices& extents, const std::vector<int>& order) {
  View view{type, extents, {{Box::of(extents), scratch_, borrowed_, packed_strides(extents, order, size_of(type))}}};
  borrowed_ += round_up(view.bytes(), 256);
  scratch_bytes = std::max(scratch_bytes, borrowed_);
  return view;
}

void JobPlanner::emit(Pass pass) {
  if (engine_.is_gpu && pass.is_woven()) {
    pass.source = pass.source.as_reals();
    pass.target = pass.target.as_reals();
  }
  pass.reproducible = engine_.reproducible;
  simplify(pass);
  choose_tile(pass, engine_.with(pass.method));
  passes.push_back(std::move(pass));
}

void JobPlanner::add(Job job) {
  const Index borrowed = borrowed_;
  std::erase_if(job.axes, [&](int axis) { return job.source.extents[axis] == 1; });
  const std::vector<int> order = transform_order(job, engine_);
  // The real axis comes last, since it cannot always be taken first.
  auto found = std::ranges::find_if(order, [&](int axis) { return axis != job.real_axis && is_long(job, axis); });
  if (found == order.end() && is_long_real(job)) found = std::ranges::find(order, job.real_axis);
  if (found == order.end()) {
    add_tiled(std::move(job));
  } else if (order.size() == 1) {
    add_long_line(job, *found);
  } else if (engine_.reproducible) {
    add_apart(job, order.front(), true);
  } else {
    add_apart(job, *found, job.real_axis < 0 || (*found == job.real_axis) != job.inverse);
  }
  borrowed_ = borrowed;
}

void JobPlanner::add_tiled(Job job) {
  const std::vector<int> order = transform_order(job, engine_);
  const int axes = job.source.axes();
  const int fastest = job.source.order().back();
  std::vector<Pass> chain = split_axes(job, order, choose_grouping(job, order, engine_));
  const bool is_split = job.source.axes() > axes;
  const bool turns = job.source.order().back() != fastest;
  const bool clashes = job.sharing == Sharing::any || (job.sharing == Sharing::same_places && is_split);
  while (chain.size() < (clashes ? 2U : 1U)) chain.push_back({.device = job.device, .source = {}, .target = {}});
  if (job.twiddle) chain.front().twiddle = job.twiddle;

  // One pass moves the data out of the source, one into the target, and the others work in place.
  const bool in_source = !clashes && !turns && job.may_keep_in_source();
  const bool in_target = !clashes && job.may_keep_in_target();
  View between = in_target && !(in_source && job.source.pieces.size() == 1) ? job.target : job.source;
  if (chain.size() > 1 && !in_source && !in_target) {
    between = borrow(job.tile_side().type, job.tile_side().extents, job.target.order());
  }
  // A copy that was added to a real transform has to be on its complex side.
  if (job.real_axis >= 0 && job.inverse && chain.back().transforms.empty()) std::swap(chain.front(), chain.back());
  chain.back().scale = job.scale;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    chain[i].source = i == 0 ? job.source : between;
    chain[i].target = i + 1 == chain.size() ? job.target : between;
    emit(std::move(chain[i]));
  }
}

}  // namespace brickfield
