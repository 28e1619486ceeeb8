#pragma once

#include <cuda_runtime_api.h>

#include "harness/noise.hpp"

namespace bench {

/// Queues the filling of a packed array of floats, if `single`, or else doubles.
void queue_fill(void* data, Index scalars, bool single, const Noise& noise, cudaStream_t stream);

/// Queues the adding of such an array's fingerprint to `total`, which is on the GPU.
void queue_fingerprint(const void* data, Index scalars, bool single, Fingerprint* total, cudaStream_t stream);

}  // namespace bench
