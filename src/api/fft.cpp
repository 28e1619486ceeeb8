#include "brickfield/fft.hpp"

#include <fmt/format.h>

#include <utility>

#include "api/backends.hpp"
#include "api/fft_check.hpp"
#include "api/plan_state.hpp"
#include "cpu/parallel.hpp"
#include "plan/scheme.hpp"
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
      schedules = {plan_fft(problem, false, fft.forward_scale, machine),
                   plan_fft(problem, true, fft.backward_scale, machine)};
      needs = Needs(schedules, backends, team.size());
    });
  }

  Description describe(const Fft& fft) const {
    Description description{
        fft.input,      output, schedules[0].exchanges, static_cast<int>(schedules[0].passes().size()),
        needs.totals(), {},     problem.output_type(),  needs.lendable()};
    description.text = fmt::format("Fft of {} {} along {}, {}, on rank {} of {}\nforward:\n{}backward:\n{}",
                                   name_of(fft.type), to_string(fft.input.shape()), describe_axes(problem),
                                   fft.in_place ? "in place" : "out of place", machine.rank, machine.nodes.size(),
                                   to_string(schedules[0], machine.rank), to_string(schedules[1], machine.rank));
    for (const Workspace& workspace : description.workspace) {
      description.text += fmt::format("workspace on {}: {} bytes\n", to_string(workspace.device), workspace.bytes);
    }
    return description;
  }

  FftProblem problem;
  Field output;
  Machine machine;
  Backends backends;
  std::array<Schedule, 2> schedules;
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
      options.external_workspace});
  if (!options.external_workspace && input.bricks().size() == 1 && draft.output.bricks().size() == 1) {
    for (const std::size_t i : {0, 1}) state->shortcuts[i] = state->executor.shortcut(draft.schedules[i], i);
  }
  return Plan(state);
}

}  // namespace brickfield
