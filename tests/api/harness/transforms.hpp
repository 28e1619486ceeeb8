#pragma once

#include <functional>

#include "api/harness/checked_plan.hpp"
#include "support/fft_case.hpp"

// Each `expect_right` judges both directions against the reference, and gives the same verdict on every rank.
namespace brickfield::test {

/// The case on `world()`. Expects its fields to fill in the bricks' defaults as documented.
Fft fft_of(const FftCase& fft);

/// For a `Note`.
std::string summary(const Fft& fft);
std::string summary(const FftCase& fft, const Conditions& conditions);

bool expect_right(const Fft& fft, const Conditions& conditions = {});
bool expect_right(const FftCase& fft, Conditions conditions = {});

/// A transform in its own precision and, if that is double, in single too, on each of these SIMD targets. `samples` are
/// for forward and backward; those that are missing are drawn.
bool expect_right_on(const std::vector<std::string>& targets, Fft fft, std::vector<Sample> samples = {});

/// A transform of doubles in both precisions, on each of `simd_targets()`, all against one reference. It must be large
/// enough for the rounding of the source to single precision to average out.
bool expect_right_on_each_target(const Fft& fft);

/// The same, for bricks on a GPU, where SIMD targets play no part.
bool expect_right_in_each_precision(const Fft& fft);

/// Calls `check` with the seeds of the running test on this many ranks, until it returns false.
void for_each_seed(int cases, const std::function<bool(Seed)>& check);

}  // namespace brickfield::test
