#pragma once

#include "device/backend.hpp"

namespace brickfield {

/// The GPU plug-in, loaded at first use: the CUDA one, or the HIP one if that finds no GPU.
/// Throws an `Error` that says why if there is no GPU.
GpuPlatform& gpus();

/// Throws an `Error` if there is no such GPU.
std::shared_ptr<Backend> gpu_backend(Device device);

}  // namespace brickfield
