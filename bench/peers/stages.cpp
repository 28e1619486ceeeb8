#include "peers/stages.hpp"

namespace bench {
namespace {

/// The case on those of its axes that have real kinds, or on the others.
Case keeping(const Case& job, bool real_kinds) {
  Case part = job;
  part.axes.clear();
  part.kinds.clear();
  for (std::size_t i = 0; i < job.axes.size(); ++i) {
    if (bf::is_real_kind(job.kinds[i]) != real_kinds) continue;
    part.axes.push_back(job.axes[i]);
    part.kinds.push_back(job.kinds[i]);
  }
  return part;
}

}  // namespace

std::vector<Stage> stages_of(const Case& job, const Both<void*>& buffers) {
  if (!job.has_real_kind()) return {{job, buffers}};
  const Grid spectrum = job.grids().spectrum;
  Case real = keeping(job, true);
  real.shape = spectrum.shape;
  real.type = bf::real_of(job.type);
  if (bf::is_complex(spectrum.type)) real.shape.push_back(2);
  if (!job.has_dft()) return {{real, buffers}};

  const Stage dft{keeping(job, false), buffers};
  if (job.is_complex_to_real()) return {{real, {buffers.spectrum, buffers.spectrum}}, dft};
  return {dft, {real, {job.target(buffers), job.target(buffers)}}};
}

Planner in_stages(const Planner& plan_stage) {
  return [plan_stage](const Request& request) {
    Contender all{request.bricks, request.buffers, {}};
    for (const Stage& stage : stages_of(request.job, request.buffers)) {
      Request part = request;
      part.job = stage.job;
      part.buffers = stage.buffers;
      const Contender next = plan_stage(part);
      if (!next.note.empty()) all.note = next.note;
      const auto in_turn = [first = all.run, second = next.run] {
        first();
        second();
      };
      all.run = all.run ? in_turn : next.run;
    }
    return all;
  };
}

}  // namespace bench
