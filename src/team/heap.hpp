#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "brickfield/symmetric.hpp"
#include "team/direct_path.hpp"
#include "team/node_barrier.hpp"

namespace brickfield {

/// A segment with a path to each rank's part.
struct [[gnu::visibility("hidden")]] Symmetric::State {
  /// Collective. `own` is a segment of the team.
  State(const Team& members, std::shared_ptr<const Segment> own, const std::vector<int>& nodes);
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State();

  Path& data_path(int to_rank) { return segment->is_direct[to_rank] ? direct : *remote; }

  /// A CPU's atomics do not exclude MPI's, so where any rank needs MPI's, all use them.
  Path& atomic_path(int to_rank) { return window != nullptr ? *window : data_path(to_rank); }

  /// Completes all that was begun without a stream.
  void complete();

  /// With a table of the parts in the memory of their own device.
  KernelHandle handle() const { return {static_cast<const KernelPeer*>(peers.get()), rank, size}; }

  Team team;
  int rank;
  int size;
  std::shared_ptr<const Segment> segment;
  /// Null on the host.
  GpuMover* gpu;
  Mover& mover;
  DirectPath direct;
  /// Null if all ranks are direct. For host memory it is `window`.
  Path* remote = nullptr;
  Window* window = nullptr;
  std::shared_ptr<void> remote_keeper;
  std::shared_ptr<void> peers;
};

/// What a team knows of its symmetric memory.
class Heap {
 public:
  /// Collective. A team on one node gets a barrier in shared memory with its first.
  void add(Symmetric::State& memory, const std::vector<int>& nodes);
  void remove(Symmetric::State& memory);

  void quiet();

  /// Whether the ranks have GPUs, all on one node, that can map each other's memory. Collective.
  bool gpus_share(const Team& team, const std::vector<int>& nodes, Device own);

  /// Null if the team has none.
  NodeBarrier* barrier() { return barrier_ ? &*barrier_ : nullptr; }

 private:
  std::mutex mutex_;
  /// Those that have more to complete than loads and stores of the host.
  std::vector<Symmetric::State*> memories_;
  std::atomic<bool> is_empty_ = true;
  std::optional<NodeBarrier> barrier_;
  std::map<std::vector<Device>, bool> trials_;
};

}  // namespace brickfield
