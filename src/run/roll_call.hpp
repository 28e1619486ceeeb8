#pragma once

#include <atomic>

#include "team/shared_window.hpp"
#include "team/transport.hpp"

namespace brickfield {

/// Tells the ranks of a node whether all have passed the same arrays to a run.
class RollCall {
 public:
  /// Collective. All ranks are on one node.
  RollCall(const Team& team, const std::vector<int>& nodes)
      : team_(team), window_(team, nodes, 2 * sizeof(Answer), "Plan") {}

  /// `key` names the arrays, or is 0 for other buffers; such a rank does not wait. Every run has to meet again before
  /// the next.
  bool all_have(std::uint64_t key) {
    ++run_;
    Answer& own = answer_of(team_.rank());
    own.key = key;
    std::atomic_ref(own.run).store(run_, std::memory_order_release);
    bool all = key != 0;
    for (int rank = 0; all && rank < team_.size(); ++rank) {
      Answer& other = answer_of(rank);
      team_.transport().wait_for([&] { return std::atomic_ref(other.run).load(std::memory_order_acquire) == run_; });
      all = other.key == key;
    }
    return all;
  }

 private:
  struct Answer {
    std::uint64_t run;
    std::uint64_t key;
  };

  Answer& answer_of(int rank) const { return reinterpret_cast<Answer*>(window_.of(rank).data())[run_ % 2]; }

  Team team_;
  SharedWindow window_;
  std::uint64_t run_ = 0;
};

}  // namespace brickfield
