#pragma once

#include <map>

#include "plan/harness/scenario.hpp"
#include "plan/schedule.hpp"
#include "support/trial.hpp"

namespace brickfield::test {

/// One direction of a transform, as the ranks that planned it see it.
struct Leg {
  Direction direction;
  /// With the defaults of all bricks filled in.
  Side source;
  Side target;
  double scale;
  int arrays;
  /// By rank.
  std::map<int, Schedule> schedules{};
};

/// What `plan_fft` makes of a scenario.
struct PlannedFft {
  /// For these ranks; by default for all.
  explicit PlannedFft(const Scenario& scenario, std::vector<int> ranks = {});

  std::vector<int> nodes;
  std::vector<int> axes;
  /// Forward and backward.
  std::vector<Leg> legs;
};

/// All schedules, for failure messages.
std::string text(const Leg& leg);

}  // namespace brickfield::test
