#include "gpu/kernels.hpp"
#include "harness/scalar.hpp"

namespace bench {
namespace {

constexpr int blocks = 2048;
constexpr int block_threads = 256;
constexpr int all_threads = blocks * block_threads;

template <class Real>
__global__ void fill(Real* data, Index scalars, Index plane, const __grid_constant__ Noise noise) {
  for (Index i = blockIdx.x * block_threads + threadIdx.x; i < scalars; i += all_threads) {
    data[stored_at(i, plane)] = Real(noise(i));
  }
}

__device__ void add_over_warp(double* total, double value) {
  for (int lanes = 16; lanes > 0; lanes /= 2) value += __shfl_down_sync(~0u, value, lanes);
  if (threadIdx.x % 32 == 0) atomicAdd(total, value);
}

template <class Real>
__global__ void fingerprint(const Real* data, Index scalars, Index plane, Fingerprint* total) {
  Fingerprint sum;
  for (Index i = blockIdx.x * block_threads + threadIdx.x; i < scalars; i += all_threads) {
    sum.add(i, static_cast<double>(data[stored_at(i, plane)]));
  }
  add_over_warp(&total->energy, sum.energy);
  add_over_warp(&total->first, sum.first);
  add_over_warp(&total->second, sum.second);
}

}  // namespace

void queue_fill(const Packed& array, const Noise& noise, cudaStream_t stream) {
  as_reals(array.type, array.data,
           [&](auto* data) { fill<<<blocks, block_threads, 0, stream>>>(data, array.scalars, array.plane, noise); });
}

void queue_fingerprint(const Packed& array, Fingerprint* total, cudaStream_t stream) {
  as_reals(array.type, array.data, [&](auto* data) {
    fingerprint<<<blocks, block_threads, 0, stream>>>(data, array.scalars, array.plane, total);
  });
}

}  // namespace bench
