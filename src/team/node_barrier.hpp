#pragma once

#include <cstdint>
#include <vector>

#include "team/shared_window.hpp"

namespace brickfield {

/// A barrier among the ranks of a node, in two halves: each counts its signals in shared memory.
class NodeBarrier {
 public:
  /// Collective. The team has to outlive it.
  NodeBarrier(const Team& team, const std::vector<int>& nodes);

  /// Publishes this rank's earlier stores.
  void signal();

  /// Returns once the others have signalled as often as this rank.
  void wait() const;

 private:
  Transport& transport_;
  SharedWindow window_;
  std::vector<std::uint64_t*> counters_;
  std::uint64_t* own_;
  std::uint64_t signals_ = 0;
};

}  // namespace brickfield
