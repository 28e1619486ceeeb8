#pragma once

#include <memory>

#include "device/mover.hpp"
#include "gpu/modules.hpp"

namespace brickfield::gpu_kernel {

std::unique_ptr<GpuMover> make_mover(const Context& context, Modules& modules);

}  // namespace brickfield::gpu_kernel
