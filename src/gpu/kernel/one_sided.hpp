// The kernels behind one-sided operations on a GPU's memory.

#define BF_INLINE __device__ inline

#include "brickfield/kernel.hpp"

using namespace brickfield;

#include "steps/combine.hpp"

using Word = unsigned long long;

template <class T>
BF_INLINE T apply(T* variable, Atomic op, T value, T expected) {
  if (op == Atomic::fetch) return *static_cast<volatile T*>(variable);
  if (op == Atomic::compare_swap) return atomicCAS_system(variable, expected, value);
  if (op == Atomic::add) return atomicAdd_system(variable, value);
  if (op == Atomic::bit_and) return atomicAnd_system(variable, value);
  if (op == Atomic::bit_or) return atomicOr_system(variable, value);
  return op == Atomic::bit_xor ? atomicXor_system(variable, value) : atomicExch_system(variable, value);
}

extern "C" __global__ void run_atomic(void* variable, Atomic op, long long bytes, Word value, Word expected,
                                      Word* old) {
  __threadfence_system();
  const Word before = bytes == 4 ? apply<unsigned>(static_cast<unsigned*>(variable), op, value, expected)
                                 : apply<Word>(static_cast<Word*>(variable), op, value, expected);
  if (old != nullptr) *old = before;
}

extern "C" __global__ void run_wait(const void* variable, Scalar type, Compare compare, Word value) {
  with_integer(type, [&](auto zero) {
    using T = decltype(zero);
    while (!holds<T>(*static_cast<const volatile T*>(variable), compare, static_cast<T>(value))) {
    }
  });
  __threadfence_system();
}

extern "C" __global__ void run_barrier(KernelHandle handle) { KernelTeam{handle}.barrier<By::block>(); }

extern "C" __global__ void run_reduce(KernelHandle to, long long to_offset, KernelHandle from, long long from_offset,
                                      long long count, Scalar type, Reduction op) {
  const long long i = static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= count) return;
  with_scalar(type, [&](auto result) {
    using T = decltype(result);
    for (int rank = 0; rank < from.size; ++rank) {
      const T value = reinterpret_cast<const T*>(from.peers[rank].memory + from_offset)[i];
      result = rank == 0 ? value : combined(op, result, value);
    }
    for (int rank = 0; rank < to.size; ++rank) reinterpret_cast<T*>(to.peers[rank].memory + to_offset)[i] = result;
  });
}
