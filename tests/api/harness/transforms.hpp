#pragma once

#include <functional>

#include "api/harness/checked_plan.hpp"
#include "support/fft_case.hpp"

// Each `expect_right` judges both directions against the reference, and gives the same verdict on every rank.
namespace brickfield::test {

bool expect_right(const Fft& fft, const Conditions& conditions = {});

/// On `world()`. Also expects the fields to fill in the bricks' defaults as documented.
bool expect_right(const FftCase& fft, const Conditions& conditions = {});

/// The same transform in both precisions, on each of `simd_targets()`, all against one reference. It must be large
/// enough for the rounding of the source to single precision to average out.
bool expect_right_on_each_target(const Fft& fft);

/// The same, for bricks on a GPU, where SIMD targets play no part.
bool expect_right_in_each_precision(const Fft& fft);

/// Calls `check` with the seeds of the running test on this many ranks, until it returns false.
void for_each_seed(int cases, const std::function<bool(Seed)>& check);

}  // namespace brickfield::test
