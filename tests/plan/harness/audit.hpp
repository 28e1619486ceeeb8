#pragma once

#include "plan/harness/planned_fft.hpp"

namespace brickfield::test {

/// Throws a `Fault` unless the schedules are valid, as far as that shows without running them: passes are well formed
/// and stay inside memory that their device can reach, each send has its receive, the ranks of a node signal equally
/// often, and enough is stored to fill each target brick. Ranks without a schedule are taken on trust.
void audit(const PlannedFft& fft);

}  // namespace brickfield::test
