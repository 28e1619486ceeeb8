#include "plan/job.hpp"

#include <algorithm>
#include <cmath>

#include "layout/strides.hpp"
#include "plan/grouping.hpp"
#include "plan/tiling.hpp"

namespace brickfield {
namespace {

const View& complex_side(const Job& job) { return is_complex(job.target.type) ? job.target : job.source; }

/// The axes in the order in which they are transformed: from the fastest, but with the real one at its end.
std::vector<int> transform_order(const Job& job) {
  std::vector<int> order;
  for (const int axis : job.source.order()) {
    if (std::find(job.axes.begin(), job.axes.end(), axis) != job.axes.end()) order.push_back(axis);
  }
  if (job.real_axis >= 0) order.push_back(job.real_axis);
  if (job.real_axis < 0 || !job.inverse) std::reverse(order.begin(), order.end());
  return order;
}

Grouping choose_grouping(const Job& job, const std::vector<int>& order, const Engine& engine) {
  const int fastest = job.source.order().back();
  std::vector<Line> lines;
  for (const int axis : order) {
    const Index length = std::max(job.source.extents[axis], job.target.extents[axis]);
    const bool real = axis == job.real_axis;
    lines.push_back(
        {real ? packed_length(length) : length, real, axis == fastest, real && packed_length(length) < length});
  }
  const View& side = complex_side(job);
  Grouping split = group_lines(lines, product(side.extents), side.type, engine, !job.twiddle);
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
      const Index length = job.source.extents[axis];
      passes.back().transforms.push_back({axis, axis == job.real_axis, digit.recipe});
      if (axis == job.real_axis || digit.recipe.length == length) continue;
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
  simplify(pass);
  choose_tile(pass, engine_.with(pass.method));
  passes.push_back(std::move(pass));
}

void JobPlanner::add(Job job) {
  const Index borrowed = borrowed_;
  std::erase_if(job.axes, [&](int axis) { return job.source.extents[axis] == 1; });
  const auto prime = std::find_if(job.axes.begin(), job.axes.end(), [&](int axis) { return is_long_prime(job, axis); });
  if (prime != job.axes.end()) {
    add_long_axis(job, *prime);
  } else if (is_long_real(job)) {
    add_long_axis(job, job.real_axis);
  } else {
    add_tiled(std::move(job));
  }
  borrowed_ = borrowed;
}

void JobPlanner::add_tiled(Job job) {
  const std::vector<int> order = transform_order(job);
  const int axes = job.source.axes();
  const int fastest = job.source.order().back();
  std::vector<Pass> chain = split_axes(job, order, choose_grouping(job, order, engine_));
  const bool is_split = job.source.axes() > axes;
  const bool turns = job.source.order().back() != fastest;
  const bool clashes = job.sharing == Sharing::any || (job.sharing == Sharing::same_places && is_split);
  while (chain.size() < (clashes ? 2U : 1U)) chain.push_back({.device = job.device, .source = {}, .target = {}});
  if (job.twiddle) chain.front().twiddle = job.twiddle;
  chain.back().scale = job.scale;

  // One pass moves the data out of the source, one into the target, and the others work in place.
  const bool in_source = !clashes && !turns && job.may_use_source && is_complex(job.source.type);
  const bool in_target = !clashes && job.may_use_target && is_complex(job.target.type);
  View between = in_target && !(in_source && job.source.pieces.size() == 1) ? job.target : job.source;
  if (chain.size() > 1 && !in_source && !in_target) {
    between = borrow(complex_side(job).type, complex_side(job).extents, job.target.order());
  }
  // A copy that was added to a real transform has to be on its complex side.
  if (!is_complex(job.target.type) && chain.back().transforms.empty()) std::swap(chain.front(), chain.back());
  for (std::size_t i = 0; i < chain.size(); ++i) {
    chain[i].source = i == 0 ? job.source : between;
    chain[i].target = i + 1 == chain.size() ? job.target : between;
    emit(std::move(chain[i]));
  }
}

}  // namespace brickfield
