#pragma once

#include "gpu/blueprint.hpp"

namespace brickfield::gpu_kernel {

/// Turns the transforms of a pass into the blueprint's stages, loops, tables and shared memory.
void add_stages(Blueprint& blueprint, const Pass& pass, const Engine& engine);

}  // namespace brickfield::gpu_kernel
