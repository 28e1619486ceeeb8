#pragma once

#include <functional>
#include <vector>

#include "harness/arena.hpp"

namespace bench {

/// Something to time.
struct Runner {
  std::function<void()> run;
  std::function<void()> restore{};                 ///< If given, repairs the source after a run, off the clock.
  std::function<double(Index repeats)> seconds{};  ///< If given, runs and times a batch in place of the arena.
};

/// The median seconds of a call of each runner. They take turns, for about `budget` seconds in all. Collective.
std::vector<double> time_in_turns(const Arena& arena, const std::vector<Runner>& runners, double budget);

}  // namespace bench
