#include "brickfield/fft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "api/backends.hpp"
#include "api/fft_check.hpp"
#include "api/plan_state.hpp"
#include "cpu/parallel.hpp"
#include "plan/scheme.hpp"
#include "team/heap.hpp"
#include "team/reclaim.hpp"
#include "team/transport.hpp"

namespace brickfield {
namespace {

/// Collective.
int default_threads(const Team& team) {
  const std::vector<int>& nodes = team.transport().nodes();
  const std::vector<std::string> all = team.all_gather_bytes(cpu::own_processors());
  std::vector<std::string> here;
  for (int rank = 0; rank < team.size(); ++rank) {
    if (nodes[rank] == nodes[team.rank()]) here.push_back(all[rank]);
  }
  return cpu::default_threads(here);
}

/// All that is known of a plan before anything is allocated.
struct Draft {
  Draft(const Fft& fft, const Options& options)
      : problem(checked_problem(fft, options)), output(checked_output(fft, problem)) {
    const Team& team = fft.input.team();
    problem.output = &output.layout();
    reclaim(team);
    machine.rank = team.rank();
    machine.nodes = sharing_nodes(team);
    const int threads = default_threads(team);
    on_each_rank(team, "Fft", [&] {
      if (options.threads < 0) throw Error(fmt::format("threads is {}; it cannot be negative.", options.threads));
      backends[host] = backend_for(host, options.threads > 0 ? options.threads : threads);
      for (const Field* field : {&fft.input, &std::as_const(output)}) {
        for (const Brick& brick : field->bricks()) {
          if (brick.device.is_gpu()) backends[brick.device] = backend_for(brick.device);
        }
      }
      for (const auto& [device, backend] : backends) machine.engines[device] = backend->engine();
    });
    const bool gpus_share =
        team.size() > 1 && team.transport().heap->gpus_share(team, machine.nodes, machine.engines.rbegin()->first);
    reach = gpus_share ? Reach::all_arrays : Reach::host_arrays;
    on_each_rank(team, "Fft", [&] {
      add_schedules(0, fft.forward_scale, options);
      add_schedules(1, fft.backward_scale, options);
      needs = Needs(schedules, backends, team.size());
    });
  }

  void add_schedules(std::size_t direction, double scale, const Options& options) {
    const auto add = [&](Reach far) {
      const Schedule& schedule = schedules.emplace_back(plan_fft(problem, direction == 1, scale, machine, far));
      (schedule.is_direct ? direct : general)[direction] = static_cast<int>(schedules.size()) - 1;
    };
    add(reach);
    if (general[direction] < 0 && !options.arrays_only) add(Reach::own);
  }

  std::string text_of(const char* name, std::size_t direction) const {
    const auto text = [&](int number, const char* remark) {
      return number < 0 ? "" : fmt::format("{}{}:\n{}", name, remark, to_string(schedules[number], machine.rank));
    };
    return text(general[direction], "") + text(direct[direction], " between arrays");
  }

  Description describe(const Fft& fft) const {
    const Schedule& forward = schedules[general[0] >= 0 ? general[0] : direct[0]];
    Description description{fft.input,      output, forward.exchanges,     static_cast<int>(forward.passes().size()),
                            needs.totals(), {},     problem.output_type(), needs.lendable()};
    description.text =
        fmt::format("Fft of {} {} along {}, {}, on rank {} of {}\n{}{}", name_of(fft.type),
                    to_string(fft.input.shape()), describe_axes(problem), fft.in_place ? "in place" : "out of place",
                    machine.rank, machine.nodes.size(), text_of("forward", 0), text_of("backward", 1));
    for (const Workspace& workspace : description.workspace) {
      description.text += fmt::format("workspace on {}: {} bytes\n", to_string(workspace.device), workspace.bytes);
    }
    return description;
  }

  FftProblem problem;
  Field output;
  Machine machine;
  Reach reach;
  Backends backends;
  std::vector<Schedule> schedules;
  /// As in `Plan::State`.
  std::array<int, 2> general{-1, -1};
  std::array<int, 2> direct{-1, -1};
  Needs needs;
};

}  // namespace

Description Fft::describe(const Options& options) const { return Draft(*this, options).describe(*this); }

Plan Fft::commit(const Options& options) const {
  const Draft draft(*this, options);
  double normalisation = forward_scale * backward_scale;
  const Axes roles = draft.problem.roles();
  for (const int axis : roles.transformed) {
    normalisation *= static_cast<double>(round_trip_gain(roles.kinds[axis], input.shape()[axis]));
  }
  const BufferCheck::Operand before{input, type, "input"};
  const BufferCheck::Operand after{draft.output, draft.problem.output_type(), "output"};
  const bool keeps = keeps_places(draft.problem);
  // NOLINTNEXTLINE(modernize-make-shared): it cannot initialise an aggregate that does not move.
  const std::shared_ptr<Plan::State> state(new Plan::State{
      draft.describe(*this),
      normalisation,
      {BufferCheck("Plan::forward", before, after, arrays, in_place, keeps),
       BufferCheck("Plan::backward", after, before, arrays, in_place, keeps)},
      Executor(draft.schedules, draft.needs, options.external_workspace, input.team(), draft.machine, draft.backends),
      in_place,
      options.external_workspace,
      options.arrays_only,
      draft.general,
      draft.direct});
  if (std::ranges::max(draft.direct) >= 0) {
    state->roll_call.emplace(input.team(), draft.machine.nodes);
  } else if (!options.external_workspace && !options.arrays_only && input.bricks().size() == 1 &&
             draft.output.bricks().size() == 1) {
    for (const std::size_t i : {0, 1}) state->shortcuts[i] = state->executor.shortcut(draft.schedules[i], i);
  }
  return Plan(state);
}

}  // namespace brickfield
