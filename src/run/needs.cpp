#include "run/needs.hpp"

#include <algorithm>
#include <utility>

namespace brickfield {
namespace {

/// No fewer than `Executor` has for a schedule.
Index address_count(const Schedule& schedule) {
  Index count = 0;
  for (const Pass* pass : schedule.passes()) {
    count += 2 * (std::ssize(pass->source.pieces) + std::ssize(pass->target.pieces)) + 1;
  }
  return count;
}

}  // namespace

const WorkArea* area_on(std::span<const WorkArea> areas, Device device) {
  const auto found =
      std::ranges::find(areas, device, [](const WorkArea& area) { return area.device.is_gpu() ? area.device : host; });
  return found == areas.end() ? nullptr : &*found;
}

Needs::Needs(std::span<const Schedule> schedules, const Backends& backends, int ranks)
    : runs_at_once(ranks == 1 && backends.size() == 1) {
  std::map<Buffer, Index> buffers;
  std::map<Device, Footprint> passes;
  Index addresses = 0;
  for (const Schedule& schedule : schedules) {
    for (const auto& [buffer, bytes] : schedule.workspace) buffers[buffer] = std::max(buffers[buffer], bytes);
    for (const Pass* pass : schedule.passes()) {
      if (pass->twin > 0) continue;
      const Footprint own = backends.at(pass->device)->footprint(*pass);
      Footprint& all = passes[pass->device];
      all = {all.tables + own.tables, std::max(all.tiles, own.tiles)};
    }
    if (runs_at_once) addresses = std::max(addresses, address_count(schedule));
  }

  for (const auto& [device, backend] : backends) {
    Area& area = areas.emplace_back(Area{.device = device, .tables = passes[device].tables});
    const auto place = [&](Index bytes) { return std::exchange(area.bytes, area.bytes + round_up(bytes, alignment)); };
    for (const auto& [buffer, bytes] : buffers) {
      if (buffer.workspace_device() != device) continue;
      const bool is_shared = ranks > 1 && (buffer.space == Space::inbox_even || buffer.space == Space::inbox_odd);
      if (device == host ? buffer.space != Space::scratch && (is_shared || backends.size() > 1)
                         : buffer.space == Space::common) {
        reached[buffer] = bytes;
      } else {
        area.buffers[buffer] = place(bytes);
      }
    }
    area.tiles = place(passes[device].tiles);
    area.addresses = place(addresses * static_cast<Index>(sizeof(char*)));
    if (area.bytes > 0) area.bytes += alignment;
  }
}

std::vector<Workspace> Needs::lendable() const {
  std::vector<Workspace> all;
  for (const Area& area : areas) {
    if (area.bytes > 0) all.push_back({area.device, area.bytes});
  }
  return all;
}

std::vector<Workspace> Needs::totals() const {
  std::vector<Workspace> all;
  all.reserve(areas.size());
  for (const Area& area : areas) all.push_back({area.device, area.bytes + area.tables});
  for (const auto& [buffer, bytes] : reached) {
    std::ranges::find(all, buffer.workspace_device(), &Workspace::device)->bytes += bytes;
  }
  std::erase_if(all, [](const Workspace& workspace) { return workspace.bytes == 0; });
  return all;
}

}  // namespace brickfield
