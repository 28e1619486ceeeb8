#include "team/network_pool.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <optional>

#include "layout/box.hpp"

namespace brickfield {
namespace {

struct Pool {
  std::mutex mutex;
  std::optional<NetworkHeap> heap;
  /// Where each range in use begins, and its bytes.
  std::map<Index, Index> taken;
};

Pool& pool() {
  static auto* const only = new Pool;  // Never destroyed: ranges may be given back during exit.
  return *only;
}

}  // namespace

void lend_network_heap(const NetworkHeap& heap) {
  const Team world = Team::world();
  if (!heap.device.is_gpu() || heap.bytes <= 0 || std::ssize(heap.direct) != world.size() ||
      heap.direct[world.rank()] == nullptr) {
    throw Error(
        "lend_network_heap: it needs a GPU, a size, and an entry for each rank of the world, of which its own is not "
        "null.");
  }
  const std::lock_guard lock(pool().mutex);
  if (pool().heap) throw Error("lend_network_heap: this process has lent one already.");
  pool().heap = heap;
}

const NetworkHeap* network_heap(Device device) {
  const std::lock_guard lock(pool().mutex);
  const std::optional<NetworkHeap>& heap = pool().heap;
  return heap && heap->device == device ? &*heap : nullptr;
}

std::shared_ptr<Index> reserve_in_network_heap(Index bytes) {
  const std::lock_guard lock(pool().mutex);
  Index start = 0;
  for (const auto& [first, size] : pool().taken) {
    if (start + bytes <= first) break;
    start = round_up(first + size, 256);
  }
  if (const Index room = pool().heap.value().bytes; start + bytes > room) {
    throw Error(fmt::format("the network heap of {} bytes has no room for {} more. Start it larger.", room, bytes));
  }
  pool().taken[start] = bytes;
  return {new Index(start), [](const Index* range) {
            const std::lock_guard freeing(pool().mutex);
            pool().taken.erase(*range);
            delete range;
          }};
}

}  // namespace brickfield
