#include "plan/exchange.hpp"

#include <algorithm>

namespace brickfield {

using Link = Parcel::Link;

Exchanges::Exchanges(const Journey& journey, const Machine& machine)
    : journey_(journey), route_(journey.route), machine_(machine) {
  const Route& route = journey.route;
  const bool in_place = journey.sharing != Sharing::none;
  const int count = static_cast<int>(route.stages.size()) - 1;
  for (int e = 0; e < count; ++e) {
    const Stage& stage = route.stages[e];
    std::vector<Share>& shares = senders_.emplace_back(stage.shares);
    for (Share& share : shares) share.box = route.box(stage, share, stage.after);
    sender_index_.push_back(BoxIndex::of(shares));
    receiver_index_.push_back(BoxIndex::of(route.stages[e + 1].shares));
  }
  if (count == 0) return;
  // A view cannot mix parcels with pieces that are stored in another way.
  writes_target_ = journey.target.view.encoding.is_plain() && route.stages.back().is_copy() &&
                   !route.stages[count - 1].is_copy() && !(in_place && count == 1);
  const int first_writer = writes_target_ ? count - 1 : count;
  reads_source_ =
      journey.source.view.encoding.is_plain() && route.stages.front().is_copy() && !(in_place && first_writer <= 1);
}

Link Exchanges::link(int exchange, const Worker& from, const Worker& to) const {
  if (from == to && exchange == 0 && reads_source_) return Link::in_source;
  if (from == to && exchange + 1 == std::ssize(senders_) && writes_target_) return Link::in_target;
  return machine_.nodes[from.rank] == machine_.nodes[to.rank] ? Link::direct : Link::message;
}

bool Exchanges::keeps(int stage, int share) {
  const Stage& here = route_.stages[stage];
  if (stage == 0 || stage + 1 != std::ssize(senders_)) return false;
  if (const auto known = keeps_.find(share); known != keeps_.end()) return known->second;
  const auto& [box, worker] = here.shares[share];
  bool result = !worker.device.is_gpu() && here.before == here.after;
  receiver_index_[stage].each(box, [&, &worker = worker](int to) {
    result = result && link(stage, worker, route_.stages.back().shares[to].worker) != Link::message;
  });
  return keeps_[share] = result && inbox(stage - 1, worker.rank).boxes.contains(share);
}

void Exchanges::receive(int exchange, int share, Inbox& inbox) {
  const Stage& stage = route_.stages[exchange + 1];
  const Share& receiver = stage.shares[share];
  const int rank = receiver.worker.rank;
  const Space space = exchange % 2 == 0 ? Space::inbox_even : Space::inbox_odd;
  const std::vector<int> senders = sender_index_[exchange].find(receiver.box);
  const auto buffer_for = [&](int from) {
    const Worker& sender = senders_[exchange][from].worker;
    if (link(exchange, sender, receiver.worker) == Link::message) return Buffer::workspace(Space::receive, rank, host);
    return Buffer::workspace(space, rank, sender == receiver.worker ? sender.device : host);
  };

  // One box is faster to transform than many parcels, and can take the results too.
  const Buffer first = buffer_for(senders[0]);
  const bool has_hole = exchange == 0 && reads_source_ && senders_.size() != 2;
  const bool as_box = !stage.is_copy() && !has_hole && first.space == space &&
                      std::all_of(senders.begin(), senders.end(),
                                  [&](int from) { return buffer_for(from) == first && !keeps(exchange, from); });
  if (as_box) inbox.boxes.emplace(share, packed_piece(journey_, receiver.box, stage.before, first, inbox.bytes[first]));

  for (const int from : senders) {
    const Share& sender = senders_[exchange][from];
    const Box box = intersect(sender.box, receiver.box);
    Parcel parcel{from, share, link(exchange, sender.worker, receiver.worker), {box, {}, 0, {}}};
    if (parcel.link == Link::direct && as_box) {
      parcel.place = inbox.boxes.at(share).within(box);
    } else if (parcel.link == Link::direct && keeps(exchange, from)) {
      parcel.place = this->inbox(exchange - 1, sender.worker.rank).boxes.at(from).within(box);
    } else if (parcel.link == Link::direct || parcel.link == Link::message) {
      parcel.place = packed_piece(journey_, box, stage.before, buffer_for(from), inbox.bytes[buffer_for(from)]);
    }
    inbox.parcels.push_back(std::move(parcel));
  }
}

const Exchanges::Inbox& Exchanges::inbox(int exchange, int rank) {
  if (const auto known = inboxes_.find({exchange, rank}); known != inboxes_.end()) return known->second;
  Inbox result;
  const std::vector<Share>& shares = route_.stages[exchange + 1].shares;
  for (int share = 0; share < std::ssize(shares); ++share) {
    if (shares[share].worker.rank == rank) receive(exchange, share, result);
  }
  return inboxes_[{exchange, rank}] = std::move(result);
}

std::vector<Parcel> Exchanges::outgoing(int exchange, int share) {
  const Share& sender = senders_[exchange][share];
  std::vector<Parcel> parcels;
  for (const int to : receiver_index_[exchange].find(sender.box)) {
    const Share& receiver = route_.stages[exchange + 1].shares[to];
    if (link(exchange, sender.worker, receiver.worker) == Link::message) {
      parcels.push_back({share, to, Link::message, {intersect(sender.box, receiver.box), {}, 0, {}}});
      continue;
    }
    const std::vector<Parcel>& expected = inbox(exchange, receiver.worker.rank).parcels;
    parcels.push_back(*std::partition_point(expected.begin(), expected.end(), [&](const Parcel& parcel) {
      return std::pair{parcel.to, parcel.from} < std::pair{to, share};
    }));
  }
  return parcels;
}

}  // namespace brickfield
