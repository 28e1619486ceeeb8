#include "team/segment.hpp"

#include <algorithm>

#include "device/gpus.hpp"
#include "layout/box.hpp"
#include "plan/route.hpp"
#include "team/agreement.hpp"
#include "team/network_pool.hpp"
#include "team/reclaim.hpp"
#include "team/shared_window.hpp"

namespace brickfield {
namespace {

/// Smaller allocations of a GPU may share the unit in which processes map its memory.
constexpr Index sharing_unit = Index{2} << 20;

bool all_say(const Team& team, bool own) { return std::ranges::count(team.all_gather(static_cast<char>(own)), 0) == 0; }

Segment unmapped(const Team& team, Device device, Index bytes) {
  reclaim(team);
  return {new_identity(team),
          device,
          team.all_gather(device),
          team.all_gather(bytes),
          std::vector<bool>(team.size()),
          std::vector<char*>(team.size())};
}

void map(Segment& segment, int rank, void* address) {
  segment.is_direct[rank] = true;
  segment.addresses[rank] = static_cast<char*>(address);
}

/// Returns what keeps this rank's part.
std::shared_ptr<void> take_from_network(Segment& segment, const Team& team, const std::vector<int>& nodes,
                                        const char* call) {
  const NetworkHeap& heap = *network_heap(segment.device);
  char* const own = static_cast<char*>(heap.direct[team.world_ranks()[team.rank()]]);
  const Index bytes = segment.counters_at(team.rank()) + Segment::counter_bytes;
  std::shared_ptr<Index> start;
  on_each_rank(team, call, [&] {
    start = reserve_in_network_heap(bytes);
    gpus().mover(segment.device.index).clear(own + *start, bytes);
  });
  const Indices starts = team.all_gather(*start);
  for (int rank = 0; rank < team.size(); ++rank) {
    segment.network_addresses.push_back(own + starts[rank]);
    char* const direct = static_cast<char*>(heap.direct[team.world_ranks()[rank]]);
    if (direct != nullptr && nodes[rank] == nodes[team.rank()]) map(segment, rank, direct + starts[rank]);
  }
  return start;
}

/// A part that cannot be opened, as between GPUs without peer access, is not direct.
void open_peers(Segment& segment, const std::vector<std::string>& names, const std::vector<int>& nodes, int self) {
  for (int rank = 0; rank < std::ssize(names); ++rank) {
    if (rank == self || nodes[rank] != nodes[self] || names[rank].empty()) continue;
    try {
      map(segment, rank, segment.held.emplace_back(gpus().mover(segment.device.index).open(names[rank])).get());
    } catch (const Error&) {
      segment.is_direct[rank] = false;
    }
  }
}

std::shared_ptr<void> allocate_and_share(Segment& segment, const Team& team, const std::vector<int>& nodes,
                                         const char* call) {
  const int self = team.rank();
  const bool has_peers = std::ranges::count(nodes, nodes[self]) > 1;
  std::shared_ptr<void> own;
  on_each_rank(team, call, [&] {
    if (!segment.device.is_gpu()) return;
    const Index bytes = segment.counters_at(self) + Segment::counter_bytes;
    own = gpu_backend(segment.device)->allocate(has_peers ? round_up(bytes, sharing_unit) : bytes);
    map(segment, self, own.get());
  });
  std::string name;
  try {
    if (own && has_peers) name = gpus().mover(segment.device.index).share(own.get());
  } catch (const Error&) {
    name.clear();
  }
  const std::vector<std::string> names = team.all_gather_bytes(name);
  if (own) open_peers(segment, names, nodes, self);
  return own;
}

}  // namespace

Index Segment::counters_at(int rank) const { return round_up(bytes[rank], counter_bytes); }

Segment Segment::on_host(const Team& team, const std::vector<int>& nodes, Index bytes, const char* call) {
  Segment segment = unmapped(team, host, bytes);
  const SharedWindow window(team, nodes, bytes, call);
  for (int rank = 0; rank < team.size(); ++rank) {
    if (nodes[rank] == nodes[team.rank()]) map(segment, rank, segment.held.emplace_back(window.of(rank).memory).get());
  }
  segment.all_direct = is_one_node(nodes);
  return segment;
}

Segment Segment::on_gpus(const Team& team, const std::vector<int>& nodes, std::optional<Device> device, Index bytes,
                         bool may_use_network, const char* call) {
  Segment segment = unmapped(team, device.value_or(host), bytes);
  const bool uses_network =
      may_use_network && !is_one_node(nodes) && all_say(team, network_heap(segment.device) != nullptr);
  std::shared_ptr<void> own = (uses_network ? take_from_network : allocate_and_share)(segment, team, nodes, call);
  const std::vector<char> has_part = team.all_gather(static_cast<char>(own != nullptr));
  segment.all_direct =
      all_say(team, !own || std::ranges::equal(has_part, segment.is_direct,
                                               [](char has, bool is_direct) { return has == 0 || is_direct; }));
  if (team.size() == 1) {
    segment.held = {own};
    return segment;
  }
  // Unmapping waits for kernels, which may wait for other ranks; and a part must outlive all mappings of it.
  using Held = std::pair<std::shared_ptr<void>, std::vector<std::shared_ptr<void>>>;
  const Held held{hold_until_all_drop(segment.identity, team.size(), [own] {}), segment.held};
  segment.held = {hold_until_all_drop(new_identity(team), team.size(), [held = std::make_shared<Held>(held)] {})};
  return segment;
}

}  // namespace brickfield
