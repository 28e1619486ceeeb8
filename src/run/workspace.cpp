#include "run/workspace.hpp"

#include <fmt/format.h>

#include "device/gpus.hpp"
#include "team/shared_window.hpp"

namespace brickfield {

void on_each_rank(const Team& team, const char* call, const std::function<void()>& work) {
  team.agree([&] {
    try {
      work();
    } catch (const Error& error) {
      throw Error(fmt::format("{}: on rank {}, {}", call, team.rank(), error.what()));
    }
  });
}

WorkspaceMemory::WorkspaceMemory(const Needs& needs, bool borrows, const Team& team, const Machine& machine,
                                 const Backends& backends) {
  const std::map<Buffer, Index>& sizes = needs.reached;
  for (const Space space : {Space::inbox_even, Space::inbox_odd}) {
    if (team.size() == 1) break;
    const auto size = sizes.find(Buffer::workspace(space, machine.rank, host));
    const SharedWindow window(team, machine.nodes, size != sizes.end() ? size->second : 0);
    for (int rank = 0; rank < team.size(); ++rank) {
      const SharedWindow::Part& part = window.of(rank);
      if (part.bytes > 0) blocks_[Buffer::workspace(space, rank, host)] = {part.memory, part.bytes};
    }
  }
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
      if (last.is_gpu()) block.pin = gpus().pin(block.memory.get(), block.bytes, last.index);
    }
  });
}

char* WorkspaceMemory::address(const Buffer& buffer) const {
  const auto block = blocks_.find(buffer);
  return block == blocks_.end() ? nullptr : static_cast<char*>(block->second.memory.get());
}

}  // namespace brickfield
