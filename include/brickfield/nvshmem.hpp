#pragma once

// Lets kernels reach other nodes through NVSHMEM 3. The library itself does not link it: compile the files that include
// this header with `nvcc -rdc=true`, and link `nvshmem_host` and `nvshmem_device`.

#include <nvshmem.h>
#include <nvshmemx.h>

#include "brickfield/kernel.hpp"
#include "brickfield/symmetric.hpp"

namespace brickfield::nvshmem {

struct Network {
  template <By Who>
  __device__ static void put(void* to, const void* from, long long bytes, int rank) {
    Who == By::block ? nvshmemx_putmem_block(to, from, bytes, rank) : nvshmem_putmem(to, from, bytes, rank);
  }
  template <By Who>
  __device__ static void get(void* to, const void* from, long long bytes, int rank) {
    Who == By::block ? nvshmemx_getmem_block(to, from, bytes, rank) : nvshmem_getmem(to, from, bytes, rank);
  }
  __device__ static void update(unsigned long long* word, unsigned long long value, SignalOp op, int rank) {
    nvshmemx_signal_op(reinterpret_cast<uint64_t*>(word), value,
                       op == SignalOp::add ? NVSHMEM_SIGNAL_ADD : NVSHMEM_SIGNAL_SET, rank);
  }
  __device__ static void wait(unsigned long long* word, Compare compare, unsigned long long value) {
    const int codes[]{NVSHMEM_CMP_EQ, NVSHMEM_CMP_NE, NVSHMEM_CMP_GT, NVSHMEM_CMP_GE, NVSHMEM_CMP_LT, NVSHMEM_CMP_LE};
    nvshmem_signal_wait_until(reinterpret_cast<uint64_t*>(word), codes[static_cast<int>(compare)], value);
  }
  __device__ static void quiet() { nvshmem_quiet(); }
};

/// Like `brickfield::KernelTeam`, for any ranks. The local buffer of a put or get has to be symmetric memory from the
/// heap too, or be registered with NVSHMEM.
using KernelTeam = BasicKernelTeam<Network>;

/// Starts NVSHMEM on the current GPU, and gives the library a heap of `bytes`. From then on, `Symmetric` memory on that
/// GPU comes from it for teams that span nodes. Collective over `Team::world()`; call it once.
inline void start(Index bytes) {
  const Team world = Team::world();
  nvshmemx_uniqueid_t id = NVSHMEMX_UNIQUEID_INITIALIZER;
  world.agree([&] {
    if (world.rank() == 0 && nvshmemx_get_uniqueid(&id) != 0)
      throw Error("nvshmem::start: NVSHMEM gives no identifier.");
  });
  world.all_gather_bytes({reinterpret_cast<const char*>(&id), sizeof id})
      .front()
      .copy(reinterpret_cast<char*>(&id), sizeof id);
  nvshmemx_init_attr_t attributes = NVSHMEMX_INIT_ATTR_INITIALIZER;
  nvshmemx_set_attr_uniqueid_args(world.rank(), world.size(), &id, &attributes);
  world.agree([&] {
    if (nvshmemx_init_attr(NVSHMEMX_INIT_WITH_UNIQUEID, &attributes) != 0)
      throw Error("nvshmem::start: NVSHMEM does not start.");
  });
  NetworkHeap heap{.device = gpu(), .bytes = bytes};
  void* const memory = nvshmem_malloc(bytes);
  world.agree([&] {
    if (memory == nullptr || cudaGetDevice(&heap.device.index) != cudaSuccess) {
      throw Error("nvshmem::start: NVSHMEM cannot allocate " + std::to_string(bytes) + " bytes.");
    }
  });
  for (int rank = 0; rank < world.size(); ++rank) heap.direct.push_back(nvshmem_ptr(memory, rank));
  lend_network_heap(heap);
}

/// Throws an `Error` if the memory was allocated before `start`, and some rank is not direct.
inline KernelTeam kernel_team(const Symmetric& memory) { return {memory.kernel_handle(true)}; }

}  // namespace brickfield::nvshmem
