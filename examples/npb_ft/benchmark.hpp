#pragma once

#include <brickfield/brickfield.hpp>
#include <vector>

#include "problem.hpp"

namespace npb {

/// What a run computed, to compare with its `Problem`.
struct Result {
  Complex mode_123;
  std::vector<Complex> checksums;
  /// From when all ranks start each transform until all have finished it.
  double seconds_in_transforms = 0;
};

/// Solves a diffusion equation from random initial values, in the spectrum, and transforms back after each time step.
/// Collective.
Result run_benchmark(const Problem& problem, const brickfield::Team& team, brickfield::Device device);

}  // namespace npb
