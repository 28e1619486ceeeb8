#include "plan/direct.hpp"

#include <algorithm>
#include <set>

#include "layout/strides.hpp"
#include "plan/holdings.hpp"

namespace brickfield {
namespace {

std::set<Worker> holders_of(const Layout& layout) {
  std::set<Worker> workers;
  for (int rank = 0; rank < std::ssize(layout.bricks); ++rank) {
    for (const Brick& brick : layout.bricks[rank]) workers.insert(Worker::of(rank, brick.device));
  }
  return workers;
}

/// An array is mapped by all CPUs of a node, or by the GPUs that hold it, if each rank has one at most.
bool all_can_reach(const Journey& journey, const Machine& machine, bool gpus_share) {
  if (!is_one_node(machine.nodes)) return false;
  const std::set<Worker> source = holders_of(*journey.source.layout);
  const std::set<Worker> target = holders_of(*journey.target.layout);
  const auto is_gpu = [](const Worker& worker) { return worker.device.is_gpu(); };
  if (std::ranges::none_of(source, is_gpu) && std::ranges::none_of(target, is_gpu)) return true;
  return gpus_share && source == target && std::ranges::all_of(source, is_gpu) &&
         std::ranges::adjacent_find(source, {}, &Worker::rank) == source.end();
}

/// An array in workspace that all ranks reach, cut as a stage leaves it.
Side common_array(const Journey& journey, const Stage& stage, const Machine& machine, Schedule& schedule) {
  Side side{nullptr, {stage.after, {}, {}}};
  std::map<Buffer, Index> sizes;
  for (const Share& share : stage.shares) {
    const Worker& worker = share.worker;
    const Buffer buffer =
        Buffer::workspace(worker.device.is_gpu() ? Space::common : Space::inbox_even, worker.rank, worker.device);
    side.view.pieces.push_back(
        packed_piece(journey, journey.route.box(stage, share, stage.after), stage.after, buffer, sizes[buffer]));
  }
  for (const auto& [buffer, bytes] : sizes) {
    if (buffer.rank == machine.rank) schedule.reserve(buffer, bytes);
  }
  return side;
}

class DirectLowering {
 public:
  DirectLowering(const Journey& journey, const Machine& machine, Schedule& schedule)
      : journey_(journey), machine_(machine), schedule_(schedule) {
    for (const Stage& stage : journey.route.stages) {
      if (!stage.is_copy()) stages_.push_back(&stage);
    }
    if (stages_.empty()) stages_.push_back(&journey.route.stages.back());
  }

  /// The data needs one type between the stages, and in place it needs somewhere to go.
  bool is_possible() const {
    const auto differs = [&](const Stage* stage) { return stage->after != stages_.front()->after; };
    return std::none_of(stages_.begin(), stages_.end() - 1, differs) &&
           (stages_.size() > 1 || journey_.sharing != Sharing::any);
  }

  void run() {
    const Side& between = choose_between();
    const Holdings source(journey_.source, std::nullopt);
    const Holdings middle(between, std::nullopt);
    const Holdings target(journey_.target, std::nullopt);
    const bool is_callers = &between != &common_;
    meet();
    for (const Stage* stage : stages_) {
      const bool is_first = stage == stages_.front();
      const bool is_last = stage == stages_.back();
      const bool stays =
          is_first ? journey_.sharing == Sharing::same_places && (is_last || is_callers) : !is_last || is_callers;
      for (const Share& share : stage->shares) {
        if (share.worker.rank != machine_.rank) continue;
        Job job = job_of(journey_.route, *stage, share,
                         (is_first ? source : middle).view(journey_.route.box(*stage, share, stage->before)),
                         (is_last ? target : middle).view(journey_.route.box(*stage, share, stage->after)));
        job.sharing = stays ? Sharing::same_places : Sharing::none;
        job.may_use_source = stays || !is_first;
        job.scale = is_last ? journey_.scale : 1;
        add_job(journey_, std::move(job), machine_, schedule_);
      }
      meet();
    }
    schedule_.exchanges += journey_.route.exchanges();
  }

 private:
  /// Where the data lies between stages: in the caller's memory if that can hold it and the source is not lost.
  const Side& choose_between() {
    const Stage& first = *stages_.front();
    const auto can_hold = [&](const Side& side) { return side.view.type == first.after && !side.view.encoding.narrow; };
    // A line that is split lies one way in the source and another in the target.
    const bool keeps_places = journey_.sharing == Sharing::same_places && !first.twiddle;
    if (stages_.size() == 1 || (can_hold(journey_.target) && (keeps_places || journey_.sharing == Sharing::none)))
      return journey_.target;
    if (keeps_places && can_hold(journey_.source)) return journey_.source;
    return common_ = common_array(journey_, first, machine_, schedule_);
  }

  void meet() {
    if (machine_.engines.rbegin()->first.is_gpu()) schedule_.nodes.emplace_back(Drain{});
    schedule_.nodes.emplace_back(Signal{});
    schedule_.nodes.emplace_back(Wait{});
  }

  const Journey& journey_;
  const Machine& machine_;
  Schedule& schedule_;
  std::vector<const Stage*> stages_;
  Side common_{};
};

}  // namespace

bool lower_directly(const Journey& journey, const Machine& machine, bool gpus_share, Schedule& schedule) {
  DirectLowering lowering(journey, machine, schedule);
  if (machine.nodes.size() == 1 || journey.route.exchanges() == 0 || !all_can_reach(journey, machine, gpus_share) ||
      !lowering.is_possible())
    return false;
  lowering.run();
  return true;
}

}  // namespace brickfield
