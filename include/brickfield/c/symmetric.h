// Zeroed memory on each rank of a team, which the others reach without its help.
#ifndef BRICKFIELD_C_SYMMETRIC_H
#define BRICKFIELD_C_SYMMETRIC_H

// NOLINTBEGIN(modernize-*)
#include "brickfield/c/field.h"

typedef struct bf_symmetric bf_symmetric;

/// Collective. Sizes may differ between ranks, and may be 0. All ranks name the host, or each names one of its GPUs.
BF_API bf_status bf_symmetric_create(const bf_team* team, bf_index bytes, bf_device device, bf_symmetric** memory);

/// The memory of an array that has one brick on each rank at most. Collective.
BF_API bf_status bf_symmetric_from_array(const bf_array* array, bf_symmetric** memory);

/// Another handle for the same memory.
BF_API bf_status bf_symmetric_copy(const bf_symmetric* memory, bf_symmetric** copy);

/// This rank's part stays for the others until all have let go.
BF_API void bf_symmetric_destroy(bf_symmetric* memory);

BF_API bf_status bf_symmetric_team(const bf_symmetric* memory, const bf_team** team);
BF_API bf_status bf_symmetric_device(const bf_symmetric* memory, bf_device* device);

/// This rank's part, aligned to 256 bytes. Null if it is empty.
BF_API bf_status bf_symmetric_data(const bf_symmetric* memory, void** data);

/// The size of any rank's part.
BF_API bf_status bf_symmetric_bytes(const bf_symmetric* memory, int rank, bf_index* bytes);

/// Another rank's part, if this process or its GPU can load from and store to it; otherwise null.
BF_API bf_status bf_symmetric_peer(const bf_symmetric* memory, int rank, void** data);

/// One rank's part, as this rank's kernels see it.
typedef struct bf_kernel_peer {
  char* memory;
  unsigned long long* counters;  ///< The barrier's.
  int world_rank;
  unsigned char is_direct;  ///< Whether loads and stores reach it. If not, its addresses are ones for the network.
} bf_kernel_peer;

/// To pass to kernels by value. It has the bytes of a `KernelHandle`, and of a `KernelTeam`, of
/// `brickfield/kernel.hpp`.
typedef struct bf_kernel_handle {
  const bf_kernel_peer* peers;  ///< One for each rank, in the GPU's memory.
  int rank;
  int size;
} bf_kernel_handle;

/// Fails unless the memory is on a GPU that reaches every rank's part, by loads and stores or, `with_network`, through
/// the network heap. The handle is valid as long as the memory is.
BF_API bf_status bf_symmetric_kernel_handle(const bf_symmetric* memory, int with_network, bf_kernel_handle* handle);
// NOLINTEND(modernize-*)

#endif
