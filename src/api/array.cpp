#include "brickfield/array.hpp"

#include <fmt/format.h>

#include <set>

#include "api/array_state.hpp"
#include "api/backends.hpp"
#include "device/gpus.hpp"
#include "layout/brick.hpp"
#include "layout/layout.hpp"
#include "team/agreement.hpp"
#include "team/shared_window.hpp"

namespace brickfield {
namespace {

/// Where one rank's bricks lie in the segments. Any rank can work it out.
struct Arrangement {
  Arrangement(const std::vector<Brick>& bricks, Type type) {
    std::set<Device> distinct;
    for (const Brick& brick : bricks) {
      if (brick.device.is_gpu()) distinct.insert(brick.device);
    }
    gpus.assign(distinct.begin(), distinct.end());
    bytes.resize(1 + gpus.size());
    for (const Brick& brick : bricks) {
      const std::size_t segment =
          brick.device.is_gpu() ? 1 + (std::ranges::find(gpus, brick.device) - gpus.begin()) : 0;
      const Index start = round_up(bytes[segment], 256);
      places.emplace_back(segment, start);
      // Beyond any machine's memory, the sum need not be exact.
      if (brick.size() > 0) bytes[segment] = std::min(start + brick.buffer_size() * size_of(type), Index{1} << 61);
    }
  }

  std::vector<Device> gpus;
  /// In each segment.
  Indices bytes;
  /// The segment and the offset of each brick.
  std::vector<std::pair<std::size_t, Index>> places;
};

void check_offsets(const std::vector<Brick>& bricks) {
  for (std::size_t i = 0; i < bricks.size(); ++i) {
    if (bricks[i].size() == 0 || lowest_position(bricks[i]) >= 0) continue;
    throw Error(fmt::format("brick {} reaches {} elements below its buffer; raise its offset.", i,
                            -lowest_position(bricks[i])));
  }
}

std::vector<std::shared_ptr<const Segment>> allocate_segments(const Field& field, Type type,
                                                              const std::vector<int>& nodes) {
  const Team& team = field.team();
  const Arrangement own(field.bricks(), type);
  Segment on_host = Segment::on_host(team, nodes, own.bytes[0], "Array");
  pin_if(std::ranges::count(field.bricks(), pinned, &Brick::device) > 0, team, on_host, "Array");
  std::vector segments{std::make_shared<const Segment>(std::move(on_host))};
  for (std::size_t i = 0, count = std::ranges::max(team.all_gather(own.gpus.size())); i < count; ++i) {
    const bool has_part = i < own.gpus.size();
    segments.push_back(std::make_shared<const Segment>(
        Segment::on_gpus(team, nodes, has_part ? std::optional(own.gpus[i]) : std::nullopt,
                         has_part ? own.bytes[i + 1] : 0, false, "Array")));
  }
  return segments;
}

std::vector<void*> buffers_of(const Array::State& state, const Layout& layout, Type type, int rank) {
  const std::vector<Brick>& bricks = layout.bricks[rank];
  const Arrangement arrangement(bricks, type);
  std::vector<void*> buffers;
  for (std::size_t i = 0; i < bricks.size(); ++i) {
    char* const part = bricks[i].size() > 0 ? state.segments[arrangement.places[i].first]->addresses[rank] : nullptr;
    for (int plane = 0; plane < layout.planes(type); ++plane) {
      const Index offset = arrangement.places[i].second + plane * bricks[i].buffer_size() * size_of(real_of(type));
      buffers.push_back(part != nullptr ? part + offset : nullptr);
    }
  }
  return buffers;
}

}  // namespace

void pin_if(bool wanted, const Team& team, Segment& segment, const char* call) {
  on_each_rank(team, call, [&] {
    if (!wanted) return;
    segment.device = pinned;
    const Index bytes = segment.bytes[team.rank()];
    if (bytes == 0 || !gpu_available()) return;
    // The pin ends before the memory does.
    using Held = std::pair<std::vector<std::shared_ptr<void>>, std::shared_ptr<void>>;
    segment.held = {std::make_shared<Held>(segment.held, gpus().pin(segment.addresses[team.rank()], bytes, 0))};
  });
}

Array::Array(const Field& field, Type type) : field_(field), type_(type) {
  const Team& team = field.team();
  check_same(team, "Array", {{"type", name_of(type)}, {"field", fingerprint(field.layout())}});
  on_each_rank(team, "Array", [&] {
    if (type < f32 || type > bc32) throw Error(fmt::format("there is no type {}.", static_cast<int>(type)));
    check_offsets(field.bricks());
  });
  State state{{}, sharing_nodes(team), std::vector<std::vector<void*>>(team.size())};
  state.segments = allocate_segments(field, type, state.nodes);
  for (int rank = 0; rank < team.size(); ++rank) {
    if (state.nodes[rank] == state.nodes[team.rank()])
      state.buffers[rank] = buffers_of(state, field.layout(), type, rank);
  }
  buffers_ = state.buffers[team.rank()];
  state_ = std::make_shared<const State>(std::move(state));
}

void* Array::data(std::size_t brick) const {
  if (brick >= field_.bricks().size()) {
    throw Error(fmt::format("Array: there is no brick {}; this process has {}.", brick, field_.bricks().size()));
  }
  return buffers_.at(brick * field_.layout().planes(type_));
}

Index Array::bytes(std::size_t brick) const {
  return data(brick) == nullptr ? 0 : field_.bricks()[brick].buffer_size() * size_of(type_);
}

void Array::write(std::size_t brick, const void* from, Stream stream) {
  if (bytes(brick) > 0) backend_for(field_.bricks()[brick].device)->copy(data(brick), from, bytes(brick), stream);
}

void Array::read(std::size_t brick, void* to, Stream stream) const {
  if (bytes(brick) > 0) backend_for(field_.bricks()[brick].device)->copy(to, data(brick), bytes(brick), stream);
}

}  // namespace brickfield
