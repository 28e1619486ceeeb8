#include "plan/harness/planned_fft.hpp"

#include <numeric>

#include "plan/fft.hpp"
#include "support/kinds.hpp"
#include "support/shapes.hpp"

namespace brickfield::test {
namespace {

Layout layout_of(const Tiling& tiling) {
  return {tiling.shape, tiling.bricks, {tiling.origin, tiling.replicas, tiling.planar}};
}

Side side_of(const Layout& layout, Type type) {
  return {{layout.shape, layout.origin, layout.replicas, layout.planar, layout.bricks}, type};
}

Machine machine_of(const Scenario& scenario, const FftProblem& problem, int rank) {
  Machine machine{rank, scenario.nodes, {{host, scenario.cpu}}};
  for (const Layout* layout : {problem.input, problem.output}) {
    for (const Brick& brick : layout->bricks[rank]) {
      if (brick.device.is_gpu()) machine.engines[brick.device] = scenario.gpu;
    }
  }
  return machine;
}

}  // namespace

PlannedFft::PlannedFft(const Scenario& scenario, std::vector<int> ranks)
    : nodes(scenario.nodes), axes(resolve_axes(scenario.fft.axes, scenario.fft.input.shape.size())) {
  const FftCase& fft = scenario.fft;
  const Layout input = layout_of(fft.input);
  FftProblem problem{&input,          nullptr,    fft.type,        axes, fft.in_place, fft.kinds,
                     fft.output_type, fft.arrays, fft.reproducible};
  const Layout output = fft.output ? layout_of(*fft.output) : choose_output(problem);
  problem.output = &output;

  const Side signal = side_of(input, fft.type);
  const Side spectrum = side_of(output, spectrum_type(fft.kinds, fft.type, fft.output_type));
  legs.push_back({Direction::forward, signal, spectrum, fft.forward_scale, fft.arrays});
  legs.push_back({Direction::backward, spectrum, signal, fft.backward_scale, fft.arrays});
  if (ranks.empty()) {
    ranks.resize(nodes.size());
    std::iota(ranks.begin(), ranks.end(), 0);
  }
  for (Leg& leg : legs) {
    for (const int rank : ranks) {
      leg.schedules[rank] =
          plan_fft(problem, leg.direction == Direction::backward, leg.scale, machine_of(scenario, problem, rank),
                   scenario.between_arrays ? Reach::all_arrays : Reach::own);
    }
  }
}

std::string text(const Leg& leg) {
  std::string all;
  for (const auto& [rank, schedule] : leg.schedules) {
    all += (leg.direction == Direction::forward ? "forward on rank " : "backward on rank ") + std::to_string(rank) +
           ":\n" + to_string(schedule, rank);
  }
  return all;
}

}  // namespace brickfield::test
