#pragma once

#include <array>
#include <optional>
#include <span>

#include "brickfield/brickfield.hpp"
#include "support/sample.hpp"
#include "support/trial.hpp"

namespace brickfield::test {

inline constexpr std::array<Direction, 2> both_directions{Direction::forward, Direction::backward};

/// All ranks' bricks of a field; those of other ranks have only their bounds. Collective.
Tiling tiling_of(const Field& field);

/// Whose workspace a run uses.
enum class WorkspaceUse {
  own,       ///< The plan's.
  lent,      ///< The caller's, though the plan has one.
  external,  ///< The caller's, since the plan has none.
};

/// How a transform is run, apart from what its `Fft` says.
struct Conditions {
  Seed seed = 1;
  int threads = 0;
  bool misaligned = false;
  bool reproducible = false;
  WorkspaceUse workspace = WorkspaceUse::own;
};

/// A committed `Fft` with the means to judge it. All calls are collective over its team, and all ranks get one verdict.
class CheckedPlan {
 public:
  /// Commits, and expects the output's shape and type, its `whole` axes and the normalisation to be right.
  explicit CheckedPlan(const Fft& fft, const Conditions& conditions = {});

  const Plan& plan() const { return plan_; }

  /// Gaussian values for a direction and one of the arrays, and their reference transform.
  Sample sample(Direction direction, int array = 0) const;

  /// The values of that sample alone.
  Values source(Direction direction, int array = 0) const;

  /// Fresh memory with `source` in it.
  Trial prepare(Direction direction, const Values& source) const;

  /// Runs the plan on a trial for each array, with each of their buffers on its device.
  void run(Direction direction, std::span<Trial> trials) const;
  void run(Direction direction, Trial& trial) const { run(direction, {&trial, 1}); }

  /// The largest relative error that the arithmetic may leave.
  double bound() const;

  /// Expects no damage, and the targets to be `expected` times the direction's scale: within `bound()`, and then
  /// rounded once if they are stored in 16 bits.
  bool judge(Direction direction, const Trial& trial, const Values& expected) const;

  /// Prepares, runs and judges a plan of one array.
  bool check(Direction direction, const Sample& sample) const;

  /// Checks each direction and array on its own Gaussian source.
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
