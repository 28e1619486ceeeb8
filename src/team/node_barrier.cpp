#include "team/node_barrier.hpp"

#include <atomic>

#include "team/transport.hpp"

namespace brickfield {

NodeBarrier::NodeBarrier(const Team& team, const std::vector<int>& nodes)
    : transport_(team.transport()),
      window_(team, nodes, sizeof signals_, "Team"),
      own_(reinterpret_cast<std::uint64_t*>(window_.of(team.rank()).data())) {
  for (const SharedWindow::Part& part : window_.parts()) {
    if (part.bytes > 0) counters_.push_back(reinterpret_cast<std::uint64_t*>(part.data()));
  }
}

void NodeBarrier::signal() { std::atomic_ref(*own_).store(++signals_, std::memory_order_release); }

void NodeBarrier::wait() const {
  for (std::uint64_t* counter : counters_) {
    transport_.wait_for([&] { return std::atomic_ref(*counter).load(std::memory_order_acquire) >= signals_; });
  }
}

}  // namespace brickfield
