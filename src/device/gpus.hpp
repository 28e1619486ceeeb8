#pragma once

#include "device/backend.hpp"

namespace brickfield {

/// The GPU plug-in, loaded at first use. Throws an `Error` that says why if there is no GPU.
GpuPlatform& gpus();

}  // namespace brickfield
