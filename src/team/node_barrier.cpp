#include "team/node_barrier.hpp"

#include <atomic>
#include <cstring>

#include "team/transport.hpp"

namespace brickfield {

NodeBarrier::NodeBarrier(const Team& team, const std::vector<int>& nodes)
    : transport_(team.transport()),
      window_(team, nodes, 2 * sizeof(Board), "Team"),
      own_(reinterpret_cast<Board*>(window_.of(team.rank()).data())) {
  for (const SharedWindow::Part& part : window_.parts()) {
    if (part.bytes == 0) continue;
    Board* const boards = boards_.emplace_back(reinterpret_cast<Board*>(part.data()));
    for (const std::size_t parity : {0, 1}) notes_[parity].push_back({boards[parity].note.data(), nullptr, 0, true});
  }
}

void NodeBarrier::signal() {
  ++signals_;
  std::atomic_ref(own_[signals_ % 2].signals).store(signals_, std::memory_order_release);
}

void NodeBarrier::wait() const {
  for (Board* boards : boards_) {
    const std::atomic_ref theirs(boards[signals_ % 2].signals);
    transport_.wait_for([&] { return theirs.load(std::memory_order_acquire) >= signals_; });
  }
}

KernelHandle NodeBarrier::exchange(const void* note, Index bytes) {
  std::memcpy(own_[(signals_ + 1) % 2].note.data(), note, bytes);
  signal();
  wait();
  return {notes_[signals_ % 2].data(), 0, static_cast<int>(boards_.size())};
}

}  // namespace brickfield
