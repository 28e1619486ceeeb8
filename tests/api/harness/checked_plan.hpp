#pragma once

#include <array>
#include <optional>

#include "brickfield/brickfield.hpp"
#include "support/sample.hpp"
#include "support/trial.hpp"

namespace brickfield::test {

inline constexpr std::array<Direction, 2> both_directions{Direction::forward, Direction::backward};

/// All ranks' bricks of a field; those of other ranks have only their bounds. Collective.
Tiling tiling_of(const Field& field);

/// How a transform is run, apart from what its `Fft` says.
struct Conditions {
  Seed seed = 1;
  int threads = 0;
  bool misaligned = false;
};

/// A committed `Fft` with the means to judge it. All calls are collective over its team, and all ranks get one verdict.
class CheckedPlan {
 public:
  /// Commits, and expects the output's shape and the normalisation to be right.
  explicit CheckedPlan(const Fft& fft, const Conditions& conditions = {});

  const Plan& plan() const { return plan_; }

  /// Gaussian values for a direction, and their reference transform.
  Sample sample(Direction direction) const;

  /// Fresh memory with `source` in it.
  Trial prepare(Direction direction, const Values& source) const;

  /// Runs the plan with each of the trial's buffers on its device.
  void run(Direction direction, Trial& trial) const;

  /// Expects the targets to be within `error_bound` of `expected` times the direction's scale, and no damage.
  bool judge(Direction direction, const Trial& trial, const Values& expected) const;

  /// Prepares, runs and judges.
  bool check(Direction direction, const Sample& sample) const;

  /// Checks each direction on its own Gaussian source.
  bool check() const;

 private:
  Fft fft_;
  Conditions conditions_;
  Plan plan_;
  std::vector<int> axes_;
  Side input_;
  Side output_;
};

}  // namespace brickfield::test
