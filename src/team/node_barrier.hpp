#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "brickfield/kernel_handle.hpp"
#include "team/shared_window.hpp"

namespace brickfield {

/// A barrier among the ranks of a node, in two halves: each counts its signals in shared memory.
class NodeBarrier {
 public:
  /// The most bytes that a signal can carry.
  static constexpr Index note_bytes = 2032;

  /// Collective. The team has to outlive it.
  NodeBarrier(const Team& team, const std::vector<int>& nodes);

  /// Publishes this rank's earlier stores.
  void signal();

  /// Returns once the others have signalled as often as this rank.
  void wait() const;

  /// Signals with a note and waits. Returns where each rank's note is, until this rank signals again.
  KernelHandle exchange(const void* note, Index bytes);

 private:
  /// Even and odd signals have one each, so that a note is not overwritten while it is read.
  struct Board {
    std::uint64_t signals;
    alignas(16) std::array<char, note_bytes> note;
  };

  Transport& transport_;
  SharedWindow window_;
  Board* own_;
  std::vector<Board*> boards_;
  std::array<std::vector<KernelPeer>, 2> notes_;
  std::uint64_t signals_ = 0;
};

}  // namespace brickfield
