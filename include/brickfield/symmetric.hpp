#pragma once

#include <memory>
#include <vector>

#include "brickfield/array.hpp"
#include "brickfield/kernel_handle.hpp"

namespace brickfield {

struct Place;

/// Zeroed memory on each rank of a team, which the others reach without its help; see `brickfield/one_sided.hpp`.
///
///     Symmetric inbox{team, 4096};
///     put(inbox.at(64), &value, sizeof value, (team.rank() + 1) % team.size());
///     team.barrier();
///
/// Copies name the same memory. Destroying the last never communicates, and leaves this rank's part to the others: it
/// is freed once all have let go, at the latest by the next allocation, plan or split of a team that has them all.
class BRICKFIELD_API Symmetric {
 public:
  struct State;

  /// Collective. Sizes may differ between ranks, and may be 0. All ranks name the host, or each names one of its GPUs.
  Symmetric(const Team& team, Index bytes, Device device = host);

  /// The memory of an array that has one brick on each rank at most. Collective.
  explicit Symmetric(const Array& array);

  const Team& team() const;
  Device device() const;

  /// This rank's part, aligned to 256 bytes. Null if it is empty.
  void* data() const;
  Index bytes() const { return bytes(team().rank()); }
  Index bytes(int rank) const;

  /// Another rank's part, if this process or its GPU can load from and store to it; otherwise null.
  void* peer(int rank) const;

  Place at(Index offset) const;

  /// For `KernelTeam`. Throws an `Error` unless the memory is on a GPU that reaches every rank's part, by loads and
  /// stores or, `with_network`, through the network heap. It is valid as long as the memory is.
  KernelHandle kernel_handle(bool with_network = false) const;

  /// The library's own view of it.
  State& state() const { return *state_; }

 private:
  std::shared_ptr<State> state_;
};

/// So many bytes into each rank's part of some symmetric memory, which has to outlive it.
struct Place {
  Place(const Symmetric& whole, Index start = 0) : memory(whole), offset(start) {}

  const Symmetric& memory;
  Index offset;
};

inline Place Symmetric::at(Index offset) const { return {*this, offset}; }

/// A heap in GPU memory that a network library has on every rank of the world; `brickfield/nvshmem.hpp` makes one.
struct NetworkHeap {
  Device device;
  Index bytes = 0;
  /// For each rank of the world, its heap if loads and stores reach it, or null. This rank's own is among them.
  std::vector<void*> direct{};
};

/// The heap has to stay for the life of the process.
BRICKFIELD_API void lend_network_heap(const NetworkHeap& heap);

}  // namespace brickfield
