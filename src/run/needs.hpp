#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "brickfield/plan.hpp"
#include "device/backend.hpp"
#include "plan/schedule.hpp"

namespace brickfield {

/// The back end of each device in `Machine::engines`.
using Backends = std::map<Device, std::shared_ptr<Backend>>;

/// The first area on a device, or null. Pinned memory serves the host.
const WorkArea* area_on(std::span<const WorkArea> areas, Device device);

/// The memory that schedules need when they take turns. What only this rank's own passes touch lies in one *area* for
/// each device, which a run may bring.
struct Needs {
  /// An area may begin anywhere, and is used from the next multiple of this.
  static constexpr Index alignment = 256;

  struct Area {
    Device device;
    /// With room to align it; 0 if it holds nothing.
    Index bytes = 0;
    /// Where each buffer begins, the passes' tiles, and the addresses that a run on the host alone works with.
    std::map<Buffer, Index> buffers{};
    Index tiles = 0;
    Index addresses = 0;
    /// Not part of the area: the sum of the passes' tables.
    Index tables = 0;
  };

  Needs() = default;
  Needs(std::span<const Schedule> schedules, const Backends& backends, int ranks);

  /// One for each back end.
  std::vector<Area> areas;
  /// The buffers that other ranks reach, and the host's that a GPU does.
  std::map<Buffer, Index> reached;
  /// Whether runs that bring their areas have nothing else in common.
  bool runs_at_once = false;

  /// All memory, and that of the areas, for each device that has any.
  std::vector<Workspace> totals() const;
  std::vector<Workspace> lendable() const;
};

}  // namespace brickfield
