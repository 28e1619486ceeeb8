#pragma once

#include "plan/harness/simulator.hpp"

namespace brickfield::test {

/// Audits and simulates a transform of Gaussian data, in both directions and sometimes in one of them again.
/// Empty if each result is within `error_bound` of the reference and nothing else changed; otherwise says what is
/// wrong.
std::string find_fault(const PlannedFft& fft, const FftCase& description, const PassRunner& run_pass, Seed seed);

/// The whole array that one leg makes of `source`, in the last of its arrays.
Values result_of(const PlannedFft& fft, const FftCase& description, const Leg& leg, const Values& source,
                 const PassRunner& run_pass);

}  // namespace brickfield::test
