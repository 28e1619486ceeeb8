#pragma once

#include "api/harness/checked_plan.hpp"

namespace brickfield::test {

/// How this rank passes the memory of its arrays to a run.
enum class Passing { arrays, pointers, source_array, target_array };

/// Runs `plan`, which was committed from `fft`, on new `Array`s, and has `judge` give the verdict. In place, one array
/// stands for both sides, which need as many bricks and buffers as each other. Collective.
bool check_on_arrays(const Fft& fft, const Plan& plan, const CheckedPlan& judge, Direction direction,
                     Passing passing = Passing::arrays);

/// Whether the plan has a schedule in which ranks work on each other's bricks.
inline bool goes_direct(const Plan& plan) { return plan.describe().text.find("between arrays") != std::string::npos; }

}  // namespace brickfield::test
