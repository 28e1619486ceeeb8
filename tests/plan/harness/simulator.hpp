#pragma once

#include <functional>

#include "plan/harness/places.hpp"
#include "plan/harness/planned_fft.hpp"

namespace brickfield::test {

using PassRunner = std::function<void(const Pass&, Addresses sources, Addresses targets)>;

/// One call of a plan on all ranks.
struct Call {
  const Leg* leg;
  /// By rank, then by array.
  std::vector<std::vector<Trial>> trials;
};

/// Runs audited schedules for all ranks in this process: each rank makes the calls back to back, on one workspace.
///
/// Ranks advance in an order drawn from `random`, some far ahead of others, held back only by `Wait` and `Transfer`. A
/// GPU runs its passes in order, but at any time up to the next `Drain`. Throws a `Fault` if the ranks would hang.
void simulate(std::vector<Call>& calls, const std::vector<int>& nodes, const PassRunner& run_pass, Random& random);

}  // namespace brickfield::test
