#include "brickfield/symmetric.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/array_state.hpp"
#include "api/places.hpp"
#include "layout/layout.hpp"
#include "team/agreement.hpp"
#include "team/reclaim.hpp"

namespace brickfield {

Symmetric::Symmetric(const Team& team, Index bytes, Device device) {
  check_same(team, "Symmetric", {{"kind of device", device.is_gpu() ? "a GPU" : "the host"}});
  on_each_rank(team, "Symmetric", [&] {
    if (bytes < 0 || bytes > Index{1} << 56)
      throw Error(fmt::format("the size is {} bytes; it has to be from 0 to 2^56.", bytes));
  });
  const std::vector<int> nodes = sharing_nodes(team);
  Segment segment = device.is_gpu() ? Segment::on_gpus(team, nodes, device, bytes, true, "Symmetric")
                                    : Segment::on_host(team, nodes, bytes, "Symmetric");
  if (!device.is_gpu()) pin_if(device == pinned, team, segment, "Symmetric");
  state_ = std::make_shared<State>(team, std::make_shared<const Segment>(std::move(segment)), nodes);
}

Symmetric::Symmetric(const Array& array) {
  const Team& team = array.field().team();
  const std::vector<std::vector<Brick>>& bricks = array.field().layout().bricks;
  reclaim(team);
  const bool on_gpus = array.state().segments.size() > 1;
  for (std::size_t rank = 0; rank < bricks.size(); ++rank) {
    if (bricks[rank].size() > 1) {
      throw Error(fmt::format("Symmetric: the array has {} bricks on rank {}; it may have one at most.",
                              bricks[rank].size(), rank));
    }
    if (on_gpus && (bricks[rank].empty() || !bricks[rank][0].device.is_gpu())) {
      throw Error(
          fmt::format("Symmetric: the array has bricks on GPUs, but none on rank {}. An empty one will do.", rank));
    }
  }
  state_ = std::make_shared<State>(team, array.state().segments.back(), array.state().nodes);
}

const Team& Symmetric::team() const { return state_->team; }

Device Symmetric::device() const { return state_->segment->device; }

void* Symmetric::data() const { return peer(state_->rank); }

Index Symmetric::bytes(int rank) const {
  check_place("Symmetric::bytes", *this, 0, rank);
  return state_->segment->bytes[rank];
}

void* Symmetric::peer(int rank) const {
  check_place("Symmetric::peer", *this, 0, rank);
  return state_->segment->bytes[rank] > 0 ? state_->segment->addresses[rank] : nullptr;
}

KernelHandle Symmetric::kernel_handle(bool with_network) const {
  const Segment& segment = *state_->segment;
  if (!segment.device.is_gpu()) {
    throw Error(fmt::format("Symmetric::kernel_handle: the memory is on {}, and kernels need it on a GPU.",
                            to_string(segment.device)));
  }
  if (segment.all_direct || (with_network && !segment.network_addresses.empty())) return state_->handle();
  const auto far = std::ranges::find(segment.is_direct, false) - segment.is_direct.begin();
  throw Error(
      fmt::format("Symmetric::kernel_handle: {}. Use host calls, or a team of one node; or call nvshmem::start before "
                  "allocating, and then nvshmem::kernel_team.",
                  far < state_->size ? fmt::format("kernels of rank {} cannot reach rank {}", state_->rank, far)
                                     : "some ranks' kernels cannot reach each other"));
}

}  // namespace brickfield
