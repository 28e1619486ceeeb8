#include "plan/harness/audit.hpp"

#include <algorithm>

#include "plan/harness/fault.hpp"
#include "plan/harness/pass_rules.hpp"
#include "support/addressing.hpp"

namespace brickfield::test {
namespace {

using Place = brickfield::Buffer;

class Auditor {
 public:
  Auditor(const Leg& leg, const std::vector<int>& nodes, int rank) : leg_(leg), nodes_(nodes), rank_(rank) {}

  void run() {
    for (const auto& [place, bytes] : own().workspace) {
      require(place.rank == rank_ && place.is_workspace(), "A rank states workspace that is not its own.");
    }
    for (const Pass* pass : own().passes()) {
      check_form(*pass);
      for (const View* view : {&pass->source, &pass->target}) {
        for (const Piece& piece : view->pieces) {
          check_reach(piece.buffer, pass->device);
          check_bounds(piece, view->element_bytes());
          require(view->encoding.is_plain() || !piece.buffer.is_workspace(), "Workspace is encoded.");
        }
      }
    }
    check_target_is_stored();
    for (const auto& [peer, schedule] : leg_.schedules) check_agreement(peer, schedule);
  }

 private:
  const Schedule& own() const { return leg_.schedules.at(rank_); }

  const Side& side_of(const Place& place) const { return place.space == Space::source ? leg_.source : leg_.target; }
  const Brick& brick_of(const Place& place) const {
    const std::vector<Brick>& bricks = side_of(place).tiling.bricks.at(place.rank);
    return bricks.at(place.index / side_of(place).planes() % bricks.size());
  }

  Index bytes_of(const Place& place) const {
    if (!place.is_workspace()) return buffer_length(brick_of(place)) * size_of(side_of(place).stored_type());
    const std::map<Place, Index>& stated = leg_.schedules.at(place.rank).workspace;
    return stated.contains(place) ? stated.at(place) : 0;
  }

  void check_reach(const Place& place, Device device) const {
    const Device home = place.is_workspace() ? place.workspace_device() : brick_of(place).device;
    if (place.rank != rank_) {
      require(nodes_.at(place.rank) == nodes_[rank_], "A pass names memory on another node.");
      const bool is_inbox = home == host && (place.space == Space::inbox_even || place.space == Space::inbox_odd);
      const bool is_array = own().is_direct && (!place.is_workspace() || place.space == Space::common);
      require(is_inbox || is_array, "A pass names another rank's private memory.");
      if (is_array)
        return require(home.is_gpu() == device.is_gpu(), "A pass names an array on another kind of device.");
    }
    const bool is_pinned = home == host && place.is_workspace() && place.space != Space::scratch;
    require(device.is_gpu() ? home == device || is_pinned : !home.is_gpu(),
            "A pass names memory out of its device's reach.");
  }

  void check_bounds(const Piece& piece, Index element_bytes) const {
    if (!leg_.schedules.contains(piece.buffer.rank)) return;
    Index lowest = piece.offset;
    Index highest = piece.offset;
    for (int a = 0; a < piece.box.axes(); ++a) {
      (piece.strides[a] < 0 ? lowest : highest) += (piece.box.extent(a) - 1) * piece.strides[a];
    }
    require(lowest >= 0 && highest + element_bytes <= bytes_of(piece.buffer), "A pass leaves its buffer.");
  }

  void check_target_is_stored() const {
    const std::vector<Brick>& bricks = leg_.target.tiling.bricks[rank_];
    const std::size_t planes = leg_.target.planes();
    Indices stored(leg_.arrays * bricks.size());
    for (const auto& [rank, schedule] : leg_.schedules) {
      for (const Pass* pass : schedule.passes()) {
        for (const Piece& piece : pass->target.pieces) {
          if (piece.buffer.space == Space::target && piece.buffer.rank == rank_)
            stored.at(piece.buffer.index / planes) += piece.box.volume() * size_of(pass->target.type);
        }
      }
    }
    for (std::size_t k = 0; k < stored.size(); ++k) {
      require(stored[k] >= volume(extents(bricks[k % bricks.size()])) * size_of(computed_as(leg_.target.type)),
              "A part of the target is never stored.");
    }
  }

  /// The sizes of the messages that a rank sends to a peer, or receives from it, in order.
  Indices message_sizes(int rank, Space space, int peer) const {
    Indices sizes;
    for (const Node& node : leg_.schedules.at(rank).nodes) {
      const Transfer* transfer = std::get_if<Transfer>(&node);
      if (transfer == nullptr) continue;
      const Index bytes = bytes_of(Place::workspace(space, rank, host));
      for (const Message& message : space == Space::send ? transfer->sends : transfer->receives) {
        require(message.offset >= 0 && message.offset + message.bytes <= bytes, "A message leaves its buffer.");
        if (message.peer == peer) sizes.push_back(message.bytes);
      }
    }
    return sizes;
  }

  void check_agreement(int peer, const Schedule& theirs) const {
    const auto signals = [](const Schedule& schedule) {
      return std::ranges::count_if(schedule.nodes,
                                   [](const Node& node) { return std::holds_alternative<Signal>(node); });
    };
    require(theirs.is_direct == own().is_direct, "Only one of two ranks goes directly.");
    require(theirs.exchanges == own().exchanges, "Two ranks count different exchanges.");
    require(nodes_[peer] != nodes_[rank_] || signals(theirs) == signals(own()),
            "Ranks of a node do not signal equally often.");
    require(message_sizes(rank_, Space::send, peer) == message_sizes(peer, Space::receive, rank_),
            "What one rank sends is not what the other receives.");
  }

  const Leg& leg_;
  const std::vector<int>& nodes_;
  int rank_;
};

}  // namespace

void audit(const PlannedFft& fft) {
  for (const Leg& leg : fft.legs) {
    for (const auto& [rank, schedule] : leg.schedules) {
      try {
        Auditor(leg, fft.nodes, rank).run();
      } catch (const Fault& fault) {
        throw Fault("On rank " + std::to_string(rank) + ": " + fault.what() + "\n" + text(leg));
      }
    }
  }
}

}  // namespace brickfield::test
