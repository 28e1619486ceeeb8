#include "plan/lowering.hpp"

#include <algorithm>
#include <span>

#include "layout/strides.hpp"
#include "plan/exchange.hpp"
#include "plan/holdings.hpp"

namespace brickfield {
namespace {

using Link = Parcel::Link;

void to_next_array(View& view) {
  for (Piece& piece : view.pieces) {
    if (piece.buffer.is_workspace()) {
      piece.offset += piece.pitch;
    } else {
      piece.buffer.index += static_cast<int>(piece.pitch);
    }
  }
}

class Lowering {
 public:
  Lowering(const Journey& journey, const Machine& machine, Schedule& schedule)
      : journey_(journey),
        stages_(journey.route.stages),
        machine_(machine),
        schedule_(schedule),
        exchanges_(journey, machine),
        source_(journey.source, machine.rank),
        target_(journey.target, machine.rank) {}

  void run() {
    const bool has_peers = std::count(machine_.nodes.begin(), machine_.nodes.end(), machine_.nodes[machine_.rank]) > 1;
    const bool meets = has_peers && last() > 0;
    const bool has_gpu = machine_.engines.rbegin()->first.is_gpu();
    const bool drains = has_gpu && workers_of(*journey_.source.layout, journey_.target.layout).size() > 1;
    if (drains) schedule_.nodes.emplace_back(Drain{});
    for (int stage = 0; stage <= last(); ++stage) {
      if (meets) schedule_.nodes.emplace_back(Wait{});
      Transfer transfer = stage < last() ? plan_exchange(stage) : Transfer{};
      for (int share = 0; share < std::ssize(stages_[stage].shares); ++share) {
        if (stages_[stage].shares[share].worker.rank == machine_.rank) add_share(stage, share);
      }
      if (drains) schedule_.nodes.emplace_back(Drain{});
      if (meets) schedule_.nodes.emplace_back(Signal{});
      if (!transfer.sends.empty() || !transfer.receives.empty()) schedule_.nodes.emplace_back(std::move(transfer));
    }
  }

 private:
  int last() const { return static_cast<int>(stages_.size()) - 1; }

  /// Finds places for all that this rank sends after a stage, and reserves those for all that it receives.
  Transfer plan_exchange(int stage) {
    const Stage& here = stages_[stage];
    std::vector<Parcel*> messages;
    outgoing_.clear();
    for (int share = 0; share < std::ssize(here.shares); ++share) {
      if (here.shares[share].worker.rank != machine_.rank) continue;
      for (Parcel& parcel : outgoing_[share] = exchanges_.outgoing(stage, share)) {
        if (parcel.link == Link::message) messages.push_back(&parcel);
      }
    }
    std::stable_sort(messages.begin(), messages.end(), [](const Parcel* a, const Parcel* b) { return a->to < b->to; });

    const auto message = [&](const Share& peer, const Piece& place) {
      return Message{peer.worker.rank, place.offset,
                     (journey_.arrays - 1) * place.pitch + place.box.volume() * size_of(here.after)};
    };
    Transfer transfer;
    const Buffer send = Buffer::workspace(Space::send, machine_.rank, host);
    Index bytes = 0;
    for (Parcel* parcel : messages) {
      parcel->place = packed_piece(journey_, parcel->place.box, here.after, send, bytes);
      transfer.sends.push_back(message(stages_[stage + 1].shares[parcel->to], parcel->place));
    }
    schedule_.reserve(send, bytes);
    const Exchanges::Inbox& inbox = exchanges_.inbox(stage, machine_.rank);
    for (const auto& [buffer, size] : inbox.bytes) schedule_.reserve(buffer, size);
    for (const Parcel& parcel : inbox.parcels) {
      if (parcel.link == Link::message) transfer.receives.push_back(message(here.shares[parcel.from], parcel.place));
    }
    return transfer;
  }

  std::span<const Parcel> incoming(int stage, int share) {
    const std::vector<Parcel>& all = exchanges_.inbox(stage - 1, machine_.rank).parcels;
    const auto from = [&](int to) {
      return std::partition_point(all.begin(), all.end(), [&](const Parcel& parcel) { return parcel.to < to; });
    };
    return {from(share), from(share + 1)};
  }

  std::vector<Piece> pieces_of(std::span<const Parcel> parcels) const {
    std::vector<Piece> pieces;
    for (const Parcel& parcel : parcels) {
      if (parcel.link == Link::in_source || parcel.link == Link::in_target) {
        (parcel.link == Link::in_source ? source_ : target_).collect(parcel.place.box, pieces);
      } else {
        pieces.push_back(parcel.place);
      }
    }
    return pieces;
  }

  void add_share(int stage, int share) {
    const Stage& here = stages_[stage];
    const Share& own = here.shares[share];
    const Box before = journey_.route.box(here, own, here.before);
    const Box after = journey_.route.box(here, own, here.after);
    const Encoding read = stage == 0 ? journey_.source.view.encoding : Encoding{};
    const Encoding written = stage == last() ? journey_.target.view.encoding : Encoding{};
    std::vector<Piece> from;
    std::vector<Piece> to;
    if (stage == 0) source_.collect(before, from);
    if (stage == last() && journey_.fills_replicas) {
      to = {target_.numbered(journey_.target.view.pieces[share])};
    } else if (stage == last()) {
      target_.collect(after, to);
    }

    if (here.is_copy() && last() > 0) {  // Each parcel by itself: those of replicas overlap.
      for (const Parcel& parcel : stage == 0 ? std::span<const Parcel>(outgoing_[share]) : incoming(stage, share)) {
        if (parcel.link == (stage == 0 ? Link::in_source : Link::in_target)) continue;
        const Box& box = parcel.place.box;
        const std::vector<Piece> place = pieces_of({&parcel, 1});
        add(stage, {own.worker.device, View::of(here.before, box, stage == 0 ? from : place, read),
                    View::of(here.after, box, stage == 0 ? place : to, written)});
      }
      return;
    }

    if (stage > 0) from = pieces_of(incoming(stage, share));
    if (stage < last()) to = pieces_of(outgoing_[share]);
    Job job = job_of(journey_.route, here, own, View::of(here.before, before, from, read),
                     View::of(here.after, after, to, written));
    if (last() == 0) job.sharing = journey_.sharing;
    if (stage < last() && exchanges_.keeps(stage, share)) job.sharing = Sharing::same_places;
    const bool spare_source = job.sharing == Sharing::same_places && last() == 0;
    job.may_use_source = spare_source || all_in(job.source, job.device, false);
    job.may_use_target = all_in(job.target, job.device, true);
    add(stage, std::move(job));
  }

  /// Whether all pieces are in workspace that is fast for the device, or in the caller's target if that counts.
  static bool all_in(const View& view, Device device, bool or_target) {
    return std::all_of(view.pieces.begin(), view.pieces.end(), [&](const Piece& piece) {
      return piece.buffer.is_workspace() ? piece.buffer.workspace_device() == device : or_target;
    });
  }

  /// The last stage that transforms; if none does, the last.
  int scaling_stage() const {
    return last() > 0 && stages_[last()].is_copy() && !stages_[last() - 1].is_copy() ? last() - 1 : last();
  }

  void add(int stage, Job job) {
    if (stage == scaling_stage()) job.scale = journey_.scale;
    add_job(journey_, std::move(job), machine_, schedule_);
  }

  const Journey& journey_;
  const std::vector<Stage>& stages_;
  const Machine& machine_;
  Schedule& schedule_;
  Exchanges exchanges_;
  Holdings source_;
  Holdings target_;
  std::map<int, std::vector<Parcel>> outgoing_;
};

}  // namespace

Piece packed_piece(const Journey& journey, const Box& box, Type type, const Buffer& buffer, Index& bytes) {
  Piece piece{box, buffer, bytes, packed_strides(box.extents(), journey.route.order, size_of(type)),
              round_up(box.volume() * size_of(type), 128)};
  bytes += journey.arrays * piece.pitch;
  return piece;
}

Job job_of(const Route& route, const Stage& stage, const Share& share, View source, View target) {
  Job job{.device = share.worker.device,
          .source = std::move(source),
          .target = std::move(target),
          .axes = stage.axes,
          .real_axis = stage.before != stage.after ? route.real_axis : -1,
          .twiddle = stage.twiddle,
          .kinds = route.kinds};
  for (int a = 0; job.twiddle && a < share.box.axes(); ++a)
    job.twiddle->bias += share.box.lower[a] * job.twiddle->weights[a];
  return job;
}

void add_job(const Journey& journey, Job job, const Machine& machine, Schedule& schedule) {
  job.inverse = journey.inverse;
  const Buffer scratch = Buffer::workspace(Space::scratch, machine.rank, job.device);
  Engine engine = machine.engines.at(job.device);
  engine.reproducible = journey.route.in_order;
  JobPlanner planner(engine, scratch);
  planner.add(std::move(job));
  schedule.reserve(scratch, planner.scratch_bytes);
  for (int array = 1; array < journey.arrays; ++array) {
    for (Pass& pass : planner.passes) {
      schedule.nodes.emplace_back(pass);
      to_next_array(pass.source);
      to_next_array(pass.target);
      pass.twin += planner.passes.size();
    }
  }
  for (Pass& pass : planner.passes) schedule.nodes.emplace_back(std::move(pass));
}

void lower(const Journey& journey, const Machine& machine, Schedule& schedule) {
  Lowering(journey, machine, schedule).run();
  schedule.exchanges += journey.route.exchanges();
}

}  // namespace brickfield
