#pragma once

// One-sided communication from your own CUDA or HIP kernels. Compile it with nvcc, hipcc or NVRTC.

#include "brickfield/kernel_handle.hpp"

namespace brickfield {

/// Who makes a call: one thread, or all threads of a block with the same arguments.
enum class By { thread, block };

/// A team and its symmetric memory, inside a kernel. Offsets count bytes, and nothing is checked.
///
///     __global__ void shift(KernelTeam team, const float* mine) {
///       team.put_signal<By::block>(8, mine, 1024, 0, 1, SignalOp::add, (team.rank() + 1) % team.size());
///       team.wait_until<By::block>(0, Compare::equal, 1);
///     }
///     shift<<<1, 256>>>(KernelTeam{memory.kernel_handle()}, mine);
///
/// `Network` does the work where loads and stores do not reach all ranks; see `brickfield/nvshmem.hpp`.
template <class Network>
struct BasicKernelTeam {
  using Word = unsigned long long;

  KernelHandle handle;

  __device__ int rank() const { return handle.rank; }
  __device__ int size() const { return handle.size; }

  /// This rank's memory.
  __device__ void* data() const { return handle.peers[handle.rank].memory; }

  /// The rank that a member of this team has in another, or -1 unless it is a member of both.
  template <class Other>
  __device__ int translate(int member, const BasicKernelTeam<Other>& other) const {
    for (int i = 0; member >= 0 && member < size() && i < other.size(); ++i) {
      if (other.handle.peers[i].world_rank == handle.peers[member].world_rank) return i;
    }
    return -1;
  }

  /// On return `from` may be used again.
  template <By Who = By::thread>
  __device__ void put(long long offset, const void* from, long long bytes, int to_rank) const {
    const KernelPeer& peer = handle.peers[to_rank];
    meet<Who>();
    if (peer.is_direct) {
      copy<Who>(peer.memory + offset, from, bytes);
    } else {
      Network::template put<Who>(peer.memory + offset, from, bytes, peer.world_rank);
    }
    meet<Who>();
  }

  /// On return the data is there.
  template <By Who = By::thread>
  __device__ void get(void* to, long long offset, long long bytes, int from_rank) const {
    const KernelPeer& peer = handle.peers[from_rank];
    meet<Who>();
    if (peer.is_direct) {
      copy<Who>(to, peer.memory + offset, bytes);
    } else {
      Network::template get<Who>(to, peer.memory + offset, bytes, peer.world_rank);
    }
    meet<Who>();
  }

  /// Sets a 64-bit variable or adds to it, after the caller's earlier puts to that rank have arrived.
  template <By Who = By::thread>
  __device__ void signal(long long offset, Word value, SignalOp op, int to_rank) const {
    fence<Who>();
    if (leads<Who>()) update(handle.peers[to_rank].memory + offset, value, op, to_rank);
  }

  template <By Who = By::thread>
  __device__ void put_signal(long long offset, const void* from, long long bytes, long long signal_offset, Word value,
                             SignalOp op, int to_rank) const {
    put<Who>(offset, from, bytes, to_rank);
    signal<Who>(signal_offset, value, op, to_rank);
  }

  /// Waits for a 64-bit variable of this rank. What was put before its signal is then visible.
  template <By Who = By::thread>
  __device__ void wait_until(long long offset, Compare compare, Word value) const {
    await<Who>(static_cast<char*>(data()) + offset, compare, value);
  }

  /// The caller's earlier puts reach each rank before its later ones.
  template <By Who = By::thread>
  __device__ void fence() const {
    Network::quiet();
    __threadfence_system();
    meet<Who>();
  }

  /// Completes the caller's puts, and waits for one caller on each rank. A rank's calls must not overlap in time.
  template <By Who = By::thread>
  __device__ void barrier() const {
    Word* const counters = handle.peers[rank()].counters;
    fence<Who>();
    for (int i = place<Who>(); i < size(); i += count<Who>()) update(handle.peers[i].counters, 1, SignalOp::add, i);
    await<Who>(counters, Compare::greater_equal, leads<Who>() ? ++counters[1] * size() : 0);
  }

 private:
  template <By Who>
  __device__ static int place() {
    return Who == By::thread ? 0
                             : static_cast<int>((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x);
  }
  template <By Who>
  __device__ static int count() {
    return Who == By::thread ? 1 : static_cast<int>(blockDim.x * blockDim.y * blockDim.z);
  }
  template <By Who>
  __device__ static bool leads() {
    return place<Who>() == 0;
  }
  template <By Who>
  __device__ static void meet() {
    if (Who == By::block) __syncthreads();
  }

  struct alignas(16) Wide {
    Word words[2];
  };

  template <By Who, class Unit>
  __device__ static void copy_as(void* to, const void* from, long long bytes) {
    for (long long i = place<Who>(); i < bytes / static_cast<long long>(sizeof(Unit)); i += count<Who>()) {
      static_cast<Unit*>(to)[i] = static_cast<const Unit*>(from)[i];
    }
  }

  template <By Who>
  __device__ static void copy(void* to, const void* from, long long bytes) {
    const Word bits = reinterpret_cast<Word>(to) | reinterpret_cast<Word>(from) | static_cast<Word>(bytes);
    if (bits % sizeof(Wide) == 0) return copy_as<Who, Wide>(to, from, bytes);
    return bits % sizeof(int) == 0 ? copy_as<Who, int>(to, from, bytes) : copy_as<Who, char>(to, from, bytes);
  }

  __device__ void update(void* variable, Word value, SignalOp op, int to_rank) const {
    Word* const word = static_cast<Word*>(variable);
    if (!handle.peers[to_rank].is_direct) return Network::update(word, value, op, handle.peers[to_rank].world_rank);
    op == SignalOp::add ? atomicAdd_system(word, value) : atomicExch_system(word, value);
  }

  template <By Who>
  __device__ void await(void* variable, Compare compare, Word value) const {
    if (leads<Who>() && !handle.peers[rank()].is_direct) {
      Network::wait(static_cast<Word*>(variable), compare, value);
    } else if (leads<Who>()) {
      while (!holds<Word>(*static_cast<const volatile Word*>(variable), compare, value)) {
      }
    }
    __threadfence_system();
    meet<Who>();
  }
};

/// For handles whose ranks are all direct, as `Symmetric::kernel_handle` makes sure.
struct NoNetwork {
  template <By Who>
  __device__ static void put(void* /*to*/, const void* /*from*/, long long /*bytes*/, int /*rank*/) {
    refuse();
  }
  template <By Who>
  __device__ static void get(void* /*to*/, const void* /*from*/, long long /*bytes*/, int /*rank*/) {
    refuse();
  }
  __device__ static void update(unsigned long long* /*word*/, unsigned long long /*value*/, SignalOp /*op*/,
                                int /*rank*/) {
    refuse();
  }
  __device__ static void wait(unsigned long long* /*word*/, Compare /*compare*/, unsigned long long /*value*/) {
    refuse();
  }
  __device__ static void quiet() {}

 private:
  __device__ static void refuse() {
#ifdef __CUDA_ARCH__
    __trap();
#else
    __builtin_trap();
#endif
  }
};

using KernelTeam = BasicKernelTeam<NoNetwork>;

}  // namespace brickfield
