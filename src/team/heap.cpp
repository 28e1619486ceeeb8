#include "team/heap.hpp"

#include <algorithm>

#include "device/gpus.hpp"
#include "plan/route.hpp"
#include "team/agreement.hpp"
#include "team/reclaim.hpp"
#include "team/staged_path.hpp"
#include "team/transport.hpp"

namespace brickfield {
namespace {

GpuMover* gpu_mover_of(const Team& team, Device device) {
  GpuMover* mover = nullptr;
  on_each_rank(team, "Symmetric", [&] {
    if (!device.is_gpu()) return;
    mover = &gpus().mover(device.index);
    // Loading a kernel waits for those that run, which later may themselves be waiting for another rank.
    mover->load_kernels();
  });
  return mover;
}

std::shared_ptr<void> peer_table(const Team& team, const Segment& segment) {
  const auto table = std::make_shared<std::vector<KernelPeer>>();
  for (int rank = 0; rank < team.size(); ++rank) {
    // A GPU's atomics do not exclude a network card's, so in its heap the network does all.
    const bool is_direct = segment.is_direct[rank] && segment.network_addresses.empty();
    char* const memory =
        is_direct || segment.network_addresses.empty() ? segment.addresses[rank] : segment.network_addresses[rank];
    char* const counters = segment.device.is_gpu() && memory != nullptr ? memory + segment.counters_at(rank) : nullptr;
    table->push_back({memory, reinterpret_cast<unsigned long long*>(counters), team.world_ranks()[rank], is_direct});
  }
  if (!segment.device.is_gpu()) return {table, table->data()};
  const auto bytes = static_cast<Index>(table->size() * sizeof(KernelPeer));
  std::shared_ptr<void> copy = gpu_backend(segment.device)->allocate(bytes);
  gpus().mover(segment.device.index).copy(copy.get(), bytes, table->data(), bytes, 1, bytes, {});
  return copy;
}

/// Keeps a path, and the memory that other ranks reach through it, until all can close it together.
template <class Remote>
std::shared_ptr<void> keeper_of(const Symmetric::State& state, const std::shared_ptr<Remote>& path) {
  return hold_until_all_drop(new_identity(state.team), state.size, [path, segment = state.segment] { path->close(); });
}

}  // namespace

Symmetric::State::State(const Team& members, std::shared_ptr<const Segment> own, const std::vector<int>& nodes)
    : team(members),
      rank(members.rank()),
      size(members.size()),
      segment(std::move(own)),
      gpu(gpu_mover_of(team, segment->device)),
      mover(gpu != nullptr ? *gpu : host_mover()),
      direct(*segment, mover) {
  on_each_rank(team, "Symmetric", [&] { peers = peer_table(team, *segment); });
  // Freeing a GPU's memory waits for its kernels, which may wait for other ranks.
  if (gpu != nullptr && size > 1)
    peers = {hold_until_all_drop(new_identity(team), size, [table = peers] {}), peers.get()};
  if (!segment->all_direct && gpu != nullptr) {
    const auto path = std::make_shared<StagedPath>(team, segment->addresses[rank], mover);
    remote = path.get();
    remote_keeper = keeper_of(*this, path);
  } else if (!segment->all_direct) {
    const std::shared_ptr<Window> path =
        team.transport().expose(new_identity(team), segment->addresses[rank], segment->bytes[rank]);
    remote = window = path.get();
    remote_keeper = keeper_of(*this, path);
  }
  team.transport().heap->add(*this, nodes);
}

Symmetric::State::~State() { team.transport().heap->remove(*this); }

void Symmetric::State::complete() {
  direct.complete(-1, {});
  if (remote != nullptr) remote->complete(-1, {});
}

void Heap::add(Symmetric::State& memory, const std::vector<int>& nodes) {
  if (!barrier_ && memory.size > 1 && is_one_node(nodes)) barrier_.emplace(memory.team, nodes);
  if (memory.gpu == nullptr && memory.remote == nullptr) return;
  const std::lock_guard lock(mutex_);
  memories_.push_back(&memory);
  is_empty_ = false;
}

void Heap::remove(Symmetric::State& memory) {
  const std::lock_guard lock(mutex_);
  std::erase(memories_, &memory);
  is_empty_ = memories_.empty();
}

bool Heap::gpus_share(const Team& team, const std::vector<int>& nodes, Device own) {
  const std::vector<Device> devices = team.all_gather(own);
  if (!is_one_node(nodes) || !std::ranges::max(devices).is_gpu()) return false;
  if (!trials_.contains(devices)) {
    const bool can =
        Segment::on_gpus(team, nodes, own.is_gpu() ? std::optional(own) : std::nullopt, 0, false, "Fft").all_direct;
    trials_[devices] = can;
    reclaim(team);
  }
  return trials_[devices];
}

void Heap::quiet() {
  host_mover().complete({});
  if (is_empty_) return;
  const std::lock_guard lock(mutex_);
  for (Symmetric::State* memory : memories_) memory->complete();
}

}  // namespace brickfield
