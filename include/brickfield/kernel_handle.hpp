#pragma once

// What host code and kernels both know of one-sided communication. It includes nothing, so that NVRTC can read it.

#if defined(__CUDACC__) || defined(__HIP__)
#define BRICKFIELD_ANYWHERE __host__ __device__
#else
#define BRICKFIELD_ANYWHERE
#endif

namespace brickfield {

/// How a variable has to stand to a value for a wait to end.
enum class Compare { equal, not_equal, greater, greater_equal, less, less_equal };

template <class T>
BRICKFIELD_ANYWHERE constexpr bool holds(T variable, Compare compare, T value) {
  if (compare == Compare::equal || compare == Compare::not_equal)
    return (variable == value) == (compare == Compare::equal);
  if (variable == value) return compare == Compare::greater_equal || compare == Compare::less_equal;
  return (variable > value) == (compare == Compare::greater || compare == Compare::greater_equal);
}

/// What a signal does to its 64-bit variable.
enum class SignalOp { set, add };

/// What an atomic operation does to a variable. Floating-point types have only the first three.
enum class Atomic { fetch, set, swap, compare_swap, add, bit_and, bit_or, bit_xor };

/// How a reduction combines the ranks' values. The bitwise ones need integers, and `min` and `max` real numbers.
enum class Reduction { sum, product, min, max, bit_and, bit_or, bit_xor };

/// The types of atomic operations, waits and reductions. Complex ones are for reductions only.
enum class Scalar { i32, i64, u32, u64, f32, f64, c64, c128 };

/// One rank's part of some symmetric memory, as this rank's kernels see it.
struct KernelPeer {
  char* memory;
  /// Where the barrier counts its arrivals, and after that its own calls.
  unsigned long long* counters;
  int world_rank;
  /// Whether loads and stores reach it. If not, its addresses are ones for the network.
  bool is_direct;
};

/// Symmetric memory on a GPU, to pass to kernels by value; see `brickfield/kernel.hpp`.
struct KernelHandle {
  /// In the GPU's memory.
  const KernelPeer* peers;
  int rank;
  int size;
};

}  // namespace brickfield
