#include "run/workspace.hpp"

#include <algorithm>

#include "device/gpus.hpp"
#include "team/segment.hpp"
#include "team/shared_window.hpp"

namespace brickfield {

WorkspaceMemory::WorkspaceMemory(const Needs& needs, bool borrows, const Team& team, const Machine& machine,
                                 const Backends& backends) {
  const std::map<Buffer, Index>& sizes = needs.reached;
  for (const Space space : {Space::inbox_even, Space::inbox_odd}) {
    if (team.size() == 1) break;
    const auto size = sizes.find(Buffer::workspace(space, machine.rank, host));
    const SharedWindow window(team, machine.nodes, size != sizes.end() ? size->second : 0, "Plan");
    for (int rank = 0; rank < team.size(); ++rank) {
      const SharedWindow::Part& part = window.of(rank);
      if (part.bytes > 0) blocks_[Buffer::workspace(space, rank, host)] = {part.memory, part.bytes};
    }
  }
  if (team.size() > 1) share_on_gpus(sizes, team, machine);
  on_each_rank(team, "Plan", [&] {
    for (const auto& [buffer, bytes] : sizes) {
      if (!blocks_.contains(buffer)) blocks_[buffer] = {backends.at(host)->allocate(bytes), bytes};
    }
    for (const Needs::Area& area : needs.areas) {
      areas_.push_back(borrows || area.bytes == 0 ? nullptr : backends.at(area.device)->allocate(area.bytes));
    }
    // A GPU's passes load and store the parcels that cross to another worker in the host's memory.
    const Device last = backends.rbegin()->first;
    for (auto& [buffer, block] : blocks_) {
      if (last.is_gpu() && buffer.workspace_device() == host)
        block.pin = gpus().pin(block.memory.get(), block.bytes, last.index);
    }
  });
}

void WorkspaceMemory::share_on_gpus(const std::map<Buffer, Index>& sizes, const Team& team, const Machine& machine) {
  const Device own = machine.engines.rbegin()->first;
  const auto size = sizes.find(Buffer::workspace(Space::common, machine.rank, own));
  const Index bytes = size != sizes.end() ? size->second : 0;
  if (std::ranges::max(team.all_gather(bytes)) == 0) return;
  const auto segment = std::make_shared<Segment>(
      Segment::on_gpus(team, machine.nodes, own.is_gpu() ? std::optional(own) : std::nullopt, bytes, false, "Plan"));
  if (!segment->all_direct) throw Error("Plan: the GPUs can no longer map each other's memory.");
  const std::vector<Device> devices = team.all_gather(own);
  for (int rank = 0; rank < team.size(); ++rank) {
    if (segment->bytes[rank] == 0) continue;
    blocks_[Buffer::workspace(Space::common, rank, devices[rank])] = {{segment, segment->addresses[rank]},
                                                                      segment->bytes[rank]};
  }
}

char* WorkspaceMemory::address(const Buffer& buffer) const {
  const auto block = blocks_.find(buffer);
  return block == blocks_.end() ? nullptr : static_cast<char*>(block->second.memory.get());
}

}  // namespace brickfield
