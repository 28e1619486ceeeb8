#include "api/harness/checked_plan.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

#include "support/shapes.hpp"

namespace brickfield::test {
namespace {

/// A copy of the buffer's image on the buffer's device.
Array upload(Buffer& buffer) {
  Array copy(Field::whole({buffer.image_bytes() / size_of(f32)}, Team::self(), {.device = buffer.device()}), f32);
  copy.write(0, buffer.image());
  return copy;
}

}  // namespace

Tiling tiling_of(const Field& field) {
  const std::size_t bound_bytes = field.shape().size() * sizeof(Index);
  std::string bounds;
  for (const Brick& brick : field.bricks()) {
    bounds.append(reinterpret_cast<const char*>(brick.lower.data()), bound_bytes);
    bounds.append(reinterpret_cast<const char*>(brick.upper.data()), bound_bytes);
  }

  Tiling tiling{.shape = field.shape(), .origin = field.origin(), .replicas = field.has_replicas()};
  for (const std::string& bytes : field.team().all_gather_bytes(bounds)) {
    std::vector<Brick>& bricks = tiling.bricks.emplace_back();
    for (std::size_t at = 0; at < bytes.size(); at += 2 * bound_bytes) {
      Brick& brick = bricks.emplace_back(Brick{.lower = field.shape(), .upper = field.shape()});
      std::memcpy(brick.lower.data(), &bytes[at], bound_bytes);
      std::memcpy(brick.upper.data(), &bytes[at + bound_bytes], bound_bytes);
    }
  }
  tiling.bricks[field.team().rank()] = field.bricks();
  return tiling;
}

CheckedPlan::CheckedPlan(const Fft& fft, const Conditions& conditions)
    : fft_(fft),
      conditions_(conditions),
      plan_(fft.commit({.threads = conditions.threads})),
      axes_(resolve_axes(fft.axes, fft.input.shape().size())),
      input_{tiling_of(fft.input), fft.type},
      output_{tiling_of(fft.output.value_or(plan_.output())), complex_of(fft.type)} {
  const Indices& shape = fft.input.shape();
  if (plan_.output().shape() != spectrum_shape(shape, axes_, fft.type)) throw Error("The output's shape is wrong.");
  if (!fft.output) {
    const std::vector<int> holders = count_holders(output_.tiling);
    EXPECT_GE(std::ranges::min(holders), 1) << "The chosen output has a gap.";
    EXPECT_TRUE(output_.tiling.replicas || std::ranges::max(holders) == 1) << "The chosen output's bricks overlap.";
  }
  EXPECT_DOUBLE_EQ(plan_.normalisation(),
                   static_cast<double>(transform_size(shape, axes_)) * fft.forward_scale * fft.backward_scale);
}

Sample CheckedPlan::sample(Direction direction) const {
  Random random(2 * conditions_.seed + (direction == Direction::forward ? 0 : 1));
  return draw_sample(random, fft_.input.shape(), axes_, fft_.type, direction);
}

Trial CheckedPlan::prepare(Direction direction, const Values& source) const {
  TrialOptions options{.rank = fft_.input.team().rank(), .in_place = fft_.in_place};
  if (conditions_.misaligned) options.misalignment = conditions_.seed;
  if (direction == Direction::forward) return {input_, output_, source, options};
  return {output_, input_, source, options};
}

void CheckedPlan::run(Direction direction, Trial& trial) const {
  std::vector<std::pair<Buffer*, Array>> copies;
  for (Buffer& buffer : trial.buffers()) {
    if (buffer.device() == host) continue;
    copies.emplace_back(&buffer, upload(buffer));
    buffer.relocate(copies.back().second.data());
  }
  if (direction == Direction::forward) {
    plan_.forward(trial.sources(), trial.targets());
  } else {
    plan_.backward(trial.sources(), trial.targets());
  }
  for (const auto& [buffer, copy] : copies) {
    copy.read(0, buffer->image());
    buffer->relocate(nullptr);
  }
}

bool CheckedPlan::judge(Direction direction, const Trial& trial, const Values& expected) const {
  const Team& team = fft_.input.team();
  const bool forward = direction == Direction::forward;
  Discrepancy total;
  std::string damage;
  const Discrepancy own = trial.compare(expected, forward ? fft_.forward_scale : fft_.backward_scale);
  for (const Discrepancy& part : team.all_gather(own)) total += part;
  for (const std::string& part : team.all_gather_bytes(trial.damage())) damage += part.empty() ? "" : "; " + part;

  const double bound = error_bound(fft_.type, transform_size(fft_.input.shape(), axes_));
  const bool right = total.relative() <= bound && damage.empty();
  if (!right && team.rank() == 0) {
    ADD_FAILURE() << (forward ? "Forward" : "Backward") << ", the relative error is " << total.relative()
                  << " and its bound " << bound << damage << ".\n"
                  << plan_.describe().text;
  }
  return right;
}

bool CheckedPlan::check(Direction direction, const Sample& sample) const {
  Trial trial = prepare(direction, sample.source);
  run(direction, trial);
  return judge(direction, trial, sample.expected);
}

bool CheckedPlan::check() const {
  return std::ranges::all_of(both_directions, [&](Direction direction) { return check(direction, sample(direction)); });
}

}  // namespace brickfield::test
