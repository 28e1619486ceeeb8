#include "brickfield/fft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "api/agreement.hpp"
#include "api/backends.hpp"
#include "api/plan_state.hpp"
#include "cpu/parallel.hpp"
#include "layout/strides.hpp"
#include "plan/fft.hpp"
#include "team/transport.hpp"

namespace brickfield {
namespace {

std::string show(const std::vector<int>& axes) { return to_string(Indices(axes.begin(), axes.end())); }

/// Tells apart the fields that ranks may have mixed up, though each is the same on all of them.
std::string fingerprint(const Field& field) {
  std::size_t hash = 0;
  for (const Layout::Part& part : field.layout().owned) {
    const Brick& brick = field.layout().brick_of(part);
    for (const Indices* values : {&brick.lower, &brick.upper, &brick.strides}) {
      for (const Index value : *values) hash = (hash * 1000003 + static_cast<std::size_t>(value)) * 31 + part.rank;
    }
  }
  return fmt::format("shape {} in layout {:x}", to_string(field.shape()), hash);
}

/// The axes to transform, counted from the first.
std::vector<int> checked_axes(const Fft& fft) {
  const Indices& shape = fft.input.shape();
  const int count = static_cast<int>(shape.size());
  std::vector<int> axes = fft.axes.value_or(c_order(count));
  for (int& axis : axes) axis += axis < 0 && axis >= -count ? count : 0;
  if (fft.input.team().size() > 1) {
    check_same(fft.input.team(), "Fft",
               {{"type", name_of(fft.type)},
                {"axes", show(axes)},
                {"input", fingerprint(fft.input)},
                {"output", fft.output ? fingerprint(*fft.output) : "none"},
                {"placement", fft.in_place ? "in place" : "out of place"},
                {"scales", fmt::format("{} and {}", fft.forward_scale, fft.backward_scale)}});
  }
  for (const int axis : axes) {
    if (axis < 0 || axis >= count)
      throw Error(fmt::format("Fft: there is no axis {} in the shape {}.", axis, to_string(shape)));
    if (std::count(axes.begin(), axes.end(), axis) > 1)
      throw Error(fmt::format("Fft: axis {} is listed twice in {}.", axis, show(axes)));
    if (shape[axis] == 0)
      throw Error(fmt::format("Fft: axis {} of the shape {} has no points to transform.", axis, to_string(shape)));
  }
  if (axes.empty() && !is_complex(fft.type))
    throw Error("Fft: a real transform needs an axis to halve, but axes is empty.");
  return axes;
}

void check_output(const Fft& fft, const Field& output, const FftProblem& problem) {
  if (output.team() != fft.input.team()) throw Error("Fft: the input and the output belong to different teams.");
  if (output.shape() != output_shape(problem)) {
    const std::string halving = is_complex(fft.type) ? "" : fmt::format(", with axis {} halved,", problem.axes.back());
    throw Error(fmt::format("Fft: the output has shape {}, but the input's shape {}{} needs {}.",
                            to_string(output.shape()), to_string(fft.input.shape()), halving,
                            to_string(output_shape(problem))));
  }
  if (const std::string aliasing = output.layout().aliasing(); !aliasing.empty()) {
    throw Error(fmt::format("Fft: the output cannot be written: {}.", aliasing));
  }
}

Field checked_output(const Fft& fft, const FftProblem& problem) {
  for (const double scale : {fft.forward_scale, fft.backward_scale}) {
    if (!std::isfinite(scale)) throw Error(fmt::format("Fft: a scale is {}; it has to be finite.", scale));
  }
  Field output =
      fft.output ? *fft.output : Field(std::make_shared<const Layout>(choose_output(problem)), fft.input.team());
  check_output(fft, output, problem);
  return output;
}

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
      : problem{&fft.input.layout(), nullptr, fft.type, checked_axes(fft), fft.in_place},
        output(checked_output(fft, problem)) {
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
      needs = Needs(schedules, backends);
    });
  }

  Description describe(const Fft& fft) const {
    Description description{fft.input, output, schedules[0].exchanges, static_cast<int>(schedules[0].passes().size()),
                            {},        {}};
    description.text = fmt::format("Fft of {} {} along {}, {}, on rank {} of {}\nforward:\n{}backward:\n{}",
                                   name_of(fft.type), to_string(fft.input.shape()), show(problem.axes),
                                   fft.in_place ? "in place" : "out of place", machine.rank, machine.nodes.size(),
                                   to_string(schedules[0], machine.rank), to_string(schedules[1], machine.rank));
    for (const auto& [device, bytes] : needs.totals()) {
      description.workspace.push_back({device, bytes});
      description.text += fmt::format("workspace on {}: {} bytes\n", to_string(device), bytes);
    }
    return description;
  }

  FftProblem problem;
  Field output;
  Machine machine;
  Backends backends;
  std::array<Schedule, 2> schedules;
  Needs needs{{}, {}};
};

}  // namespace

Description Fft::describe(const Options& options) const { return Draft(*this, options).describe(*this); }

Plan Fft::commit(const Options& options) const {
  const Draft draft(*this, options);
  double normalisation = forward_scale * backward_scale;
  for (const int axis : draft.problem.axes) normalisation *= static_cast<double>(input.shape()[axis]);
  const BufferCheck::Operand before{input, type, "input"};
  const BufferCheck::Operand after{draft.output, complex_of(type), "output"};
  const bool keeps = keeps_places(draft.problem);
  // NOLINTNEXTLINE(modernize-make-shared): it cannot initialise an aggregate that does not move.
  const std::shared_ptr<Plan::State> state(
      new Plan::State{draft.describe(*this),
                      normalisation,
                      {BufferCheck("Plan::forward", before, after, in_place, keeps),
                       BufferCheck("Plan::backward", after, before, in_place, keeps)},
                      Executor(draft.schedules, draft.needs, input.team(), draft.machine, draft.backends),
                      in_place});
  if (input.bricks().size() == 1 && draft.output.bricks().size() == 1) {
    for (const std::size_t i : {0, 1}) state->shortcuts[i] = state->executor.shortcut(draft.schedules[i], i);
  }
  return Plan(state);
}

}  // namespace brickfield
