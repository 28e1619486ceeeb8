#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "brickfield/device.hpp"
#include "brickfield/team.hpp"
#include "brickfield/type.hpp"

namespace brickfield {

/// One allocation of a team's symmetric heap: zeroed memory on each rank, mapped by the ranks that can.
struct Segment {
  /// Each part on a GPU is followed by so many bytes for the counters of kernels' barriers.
  static constexpr Index counter_bytes = 256;

  /// All collective; each rank gives its own size. `nodes` are those of `sharing_nodes`. `call` names the caller in
  /// errors.
  static Segment on_host(const Team& team, const std::vector<int>& nodes, Index bytes, const char* call);

  /// A rank without a device has no part and maps none. With `may_use_network`, a team on several nodes takes the
  /// memory from the network heap, if there is one.
  static Segment on_gpus(const Team& team, const std::vector<int>& nodes, std::optional<Device> device, Index bytes,
                         bool may_use_network, const char* call);

  /// Where a part's counters begin.
  Index counters_at(int rank) const;

  std::uint64_t identity = 0;
  Device device;
  /// By rank.
  std::vector<Device> devices{};
  Indices bytes{};
  /// Whether this rank has mapped each part, and where. An empty one on the host is mapped at null.
  std::vector<bool> is_direct{};
  std::vector<char*> addresses{};
  /// What the network calls each part; empty unless they lie in its heap.
  std::vector<char*> network_addresses{};
  /// Whether every rank with a part has mapped all parts. The same on all ranks.
  bool all_direct = true;
  std::vector<std::shared_ptr<void>> held{};
};

}  // namespace brickfield
