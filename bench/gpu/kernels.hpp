#pragma once

#include <cuda_runtime_api.h>

#include "harness/noise.hpp"

namespace bench {

/// A packed array on the GPU.
struct Packed {
  void* data;
  brickfield::Type type;
  Index scalars;
  Index plane;  ///< As `stored_at` takes it.
};

void queue_fill(const Packed& array, const Noise& noise, cudaStream_t stream);

/// Queues the adding of an array's fingerprint to `total`, which is on the GPU.
void queue_fingerprint(const Packed& array, Fingerprint* total, cudaStream_t stream);

}  // namespace bench
