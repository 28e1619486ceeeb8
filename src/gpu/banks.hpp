#pragma once

#include <vector>

#include "gpu/blueprint.hpp"

namespace brickfield::gpu_kernel {

/// Lays the tile's digits out in shared memory, with the gaps that give the fewest bank conflicts. `radices` lists the
/// digits from the fastest. Each `stride` of the blueprint holds the number of a digit, from 1, and gets its stride.
void choose_strides(Blueprint& blueprint, const std::vector<int>& radices, const Engine& engine);

}  // namespace brickfield::gpu_kernel
