#include "gpu/kernels.hpp"

namespace bench {
namespace {

constexpr int blocks = 2048;
constexpr int block_threads = 256;
constexpr int all_threads = blocks * block_threads;

template <class Real>
__global__ void fill(Real* data, Index scalars, const __grid_constant__ Noise noise) {
  for (Index i = blockIdx.x * block_threads + threadIdx.x; i < scalars; i += all_threads) data[i] = noise(i);
}

__device__ void add_over_warp(double* total, double value) {
  for (int lanes = 16; lanes > 0; lanes /= 2) value += __shfl_down_sync(~0u, value, lanes);
  if (threadIdx.x % 32 == 0) atomicAdd(total, value);
}

template <class Real>
__global__ void fingerprint(const Real* data, Index scalars, Fingerprint* total) {
  Fingerprint sum;
  for (Index i = blockIdx.x * block_threads + threadIdx.x; i < scalars; i += all_threads) sum.add(i, data[i]);
  add_over_warp(&total->energy, sum.energy);
  add_over_warp(&total->first, sum.first);
  add_over_warp(&total->second, sum.second);
}

}  // namespace

void queue_fill(void* data, Index scalars, bool single, const Noise& noise, cudaStream_t stream) {
  if (single) {
    fill<<<blocks, block_threads, 0, stream>>>(static_cast<float*>(data), scalars, noise);
  } else {
    fill<<<blocks, block_threads, 0, stream>>>(static_cast<double*>(data), scalars, noise);
  }
}

void queue_fingerprint(const void* data, Index scalars, bool single, Fingerprint* total, cudaStream_t stream) {
  if (single) {
    fingerprint<<<blocks, block_threads, 0, stream>>>(static_cast<const float*>(data), scalars, total);
  } else {
    fingerprint<<<blocks, block_threads, 0, stream>>>(static_cast<const double*>(data), scalars, total);
  }
}

}  // namespace bench
