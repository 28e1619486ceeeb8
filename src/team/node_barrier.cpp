#include "team/node_barrier.hpp"

#include <atomic>
#include <thread>

#include "team/transport.hpp"

namespace brickfield {

NodeBarrier::NodeBarrier(const Team& team, const std::vector<int>& nodes)
    : team_(team), window_(team, nodes, sizeof signals_) {
  for (const SharedWindow::Part& part : window_.parts()) {
    if (part.bytes > 0) counters_.push_back(reinterpret_cast<std::uint64_t*>(part.data()));
  }
}

void NodeBarrier::signal() {
  auto* const own = reinterpret_cast<std::uint64_t*>(window_.of(team_.rank()).data());
  std::atomic_ref(*own).store(++signals_, std::memory_order_release);
}

void NodeBarrier::wait() const {
  constexpr int spins_before_yielding = 2000;
  int spins = 0;
  for (std::uint64_t* counter : counters_) {
    while (std::atomic_ref(*counter).load(std::memory_order_acquire) < signals_) {
      if (spins < spins_before_yielding) {
        ++spins;
        continue;
      }
      // The other rank may need this core, or may be held up by a message that this rank has to move.
      team_.transport().progress();
      std::this_thread::yield();
    }
  }
}

}  // namespace brickfield
