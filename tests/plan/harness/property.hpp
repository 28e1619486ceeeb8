#pragma once

#include "plan/harness/features.hpp"
#include "plan/harness/simulator.hpp"

namespace brickfield::test {

/// Expects `find_fault` to find none. Returns the features of all passes.
Features expect_right(const Scenario& scenario, const PassRunner& run_pass, Seed seed = 1);

/// Calls `check` for each seed of the running test, and expects the cases together to have the `wanted` features.
void for_each_case(int cases, const Features& wanted, const std::function<Features(Random&)>& check);

}  // namespace brickfield::test
