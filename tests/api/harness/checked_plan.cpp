#include "api/harness/checked_plan.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

#include "api/harness/lent_workspace.hpp"
#include "api/harness/residence.hpp"
#include "support/addressing.hpp"
#include "support/half.hpp"
#include "support/kinds.hpp"
#include "support/shapes.hpp"

namespace brickfield::test {
namespace {

/// At least how far from `exact` a number was that rounded to `stored`.
long double before_rounding(long double stored, long double exact, Type type) {
  const long double best = rounded(exact, type).real();
  return stored == best ? 0 : (std::abs(stored - exact) - std::abs(best - exact)) / 2;
}

/// Like `Trial::compare`, but forgives one rounding to `type`, and no second one.
Discrepancy compare_rounded(const Trial& trial, const Values& expected, long double scale, Type type) {
  Discrepancy discrepancy;
  trial.for_each_result([&](Index flat, const Complex& stored) {
    const Complex exact = scale * expected[flat];
    const Complex error{before_rounding(stored.real(), exact.real(), type),
                        before_rounding(stored.imag(), exact.imag(), type)};
    discrepancy.add(exact + error, exact);
  });
  return discrepancy;
}

}  // namespace

Tiling tiling_of(const Field& field) {
  const std::size_t bound_bytes = field.shape().size() * sizeof(Index);
  std::string bounds;
  for (const Brick& brick : field.bricks()) {
    bounds.append(reinterpret_cast<const char*>(brick.lower.data()), bound_bytes);
    bounds.append(reinterpret_cast<const char*>(brick.upper.data()), bound_bytes);
  }

  Tiling tiling{
      .shape = field.shape(), .origin = field.origin(), .replicas = field.has_replicas(), .planar = field.is_planar()};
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
      plan_(fft.commit({.threads = conditions.threads,
                        .reproducible = conditions.reproducible,
                        .external_workspace = conditions.workspace == WorkspaceUse::external})),
      axes_(resolve_axes(fft.axes, fft.input.shape().size())),
      input_{tiling_of(fft.input), fft.type},
      output_{tiling_of(fft.output.value_or(plan_.output())), spectrum_type(fft.kinds, fft.type, fft.output_type)} {
  const Indices& shape = fft.input.shape();
  if (plan_.output().shape() != spectrum_shape(shape, axes_, fft.kinds, fft.type)) {
    throw Error("The output's shape is wrong.");
  }
  if (plan_.describe().output_type != output_.type) throw Error("The output's type is wrong.");
  if (!fft.output) {
    const std::vector<int> holders = count_holders(output_.tiling);
    EXPECT_GE(std::ranges::min(holders), 1) << "The chosen output has a gap.";
    EXPECT_TRUE(output_.tiling.replicas || std::ranges::max(holders) == 1) << "The chosen output's bricks overlap.";
    for (const int axis : axes_of_kind(axes_, fft.kinds, Kind::whole)) {
      EXPECT_TRUE(keeps_whole(output_.tiling, axis)) << "The chosen output cuts axis " << axis << '.';
    }
  }
  EXPECT_DOUBLE_EQ(plan_.normalisation(), static_cast<double>(transform_size(shape, axes_, fft.kinds)) *
                                              fft.forward_scale * fft.backward_scale);
}

Values CheckedPlan::source(Direction direction, int array) const {
  const bool forward = direction == Direction::forward;
  const Side& side = forward ? input_ : output_;
  Random random(2 * (conditions_.seed + 1000 * static_cast<Seed>(array)) + (forward ? 0 : 1));
  return draw_values(random, volume(side.tiling.shape), side.type);
}

Sample CheckedPlan::sample(Direction direction, int array) const {
  Sample sample{source(direction, array), {}};
  sample.expected = reference(sample.source, fft_.input.shape(), axes_, fft_.kinds, fft_.type, direction);
  return sample;
}

Trial CheckedPlan::prepare(Direction direction, const Values& source) const {
  TrialOptions options{.rank = fft_.input.team().rank(), .in_place = fft_.in_place};
  if (conditions_.misaligned) options.misalignment = conditions_.seed;
  if (direction == Direction::forward) return {input_, output_, source, options};
  return {output_, input_, source, options};
}

void CheckedPlan::run(Direction direction, std::span<Trial> trials) const {
  Residence residence;
  std::vector<std::vector<void*>> sources;
  std::vector<std::vector<void*>> targets;
  for (Trial& trial : trials) {
    residence.move_in(trial.buffers());
    sources.push_back(trial.sources());
    targets.push_back(trial.targets());
  }
  const Inputs from = trials.size() == 1 ? Inputs(sources.front()) : Inputs(sources);
  const Outputs to = trials.size() == 1 ? Outputs(targets.front()) : Outputs(targets);
  const bool forward = direction == Direction::forward;

  if (conditions_.workspace == WorkspaceUse::own) {
    forward ? plan_.forward(from, to) : plan_.backward(from, to);
    residence.move_out();
    return;
  }
  LentWorkspace workspace(plan_.describe(), conditions_.seed);
  residence.move_in(workspace.buffers());
  forward ? plan_.forward(from, to, nullptr, workspace.areas()) : plan_.backward(from, to, nullptr, workspace.areas());
  residence.move_out();
  EXPECT_FALSE(workspace.overflowed()) << "The run wrote outside its work areas.";
}

double CheckedPlan::bound() const {
  return error_bound(computed_as(fft_.type), transform_size(fft_.input.shape(), axes_, fft_.kinds));
}

bool CheckedPlan::judge(Direction direction, const Trial& trial, const Values& expected) const {
  const Team& team = fft_.input.team();
  const bool forward = direction == Direction::forward;
  Discrepancy total;
  std::string damage;
  const Type type = forward ? output_.type : input_.type;
  const double scale = forward ? fft_.forward_scale : fft_.backward_scale;
  const Discrepancy own =
      is_half(type) ? compare_rounded(trial, expected, scale, type) : trial.compare(expected, scale);
  for (const Discrepancy& part : team.all_gather(own)) total += part;
  for (const std::string& part : team.all_gather_bytes(trial.damage())) damage += part.empty() ? "" : "; " + part;

  const bool right = total.relative() <= bound() && damage.empty();
  if (!right && team.rank() == 0) {
    ADD_FAILURE() << (forward ? "Forward" : "Backward") << ", the relative error is " << total.relative()
                  << " and its bound " << bound() << damage << ".\n"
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
  for (const Direction direction : both_directions) {
    std::vector<Values> expected;
    std::vector<Trial> trials;
    for (int array = 0; array < fft_.arrays; ++array) {
      Sample drawn = sample(direction, array);
      trials.push_back(prepare(direction, drawn.source));
      expected.push_back(std::move(drawn.expected));
    }
    run(direction, trials);
    for (int array = 0; array < fft_.arrays; ++array) {
      SCOPED_TRACE("array " + std::to_string(array));
      if (!judge(direction, trials[array], expected[array])) return false;
    }
  }
  return true;
}

}  // namespace brickfield::test
