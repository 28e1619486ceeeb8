#include "harness/ours.hpp"

#include <algorithm>
#include <stdexcept>

namespace bench {
namespace {

/// The most even grid of `ranks` over three axes. The last is cut most, so that two ranks do not make slabs.
std::array<int, 3> rank_grid(int ranks) {
  std::array best{1, 1, ranks};
  for (int a = 1; a * a * a <= ranks; ++a) {
    for (int b = a; a * b * b <= ranks; ++b) {
      if (ranks % (a * b) == 0 && ranks / (a * b) <= best[2]) best = {a, b, ranks / (a * b)};
    }
  }
  return best;
}

bf::Field field_of(const Indices& shape, Layout layout, const Arena& arena) {
  const bf::Team& team = arena.team();
  if (layout != Layout::bricks) return bf::Field::slabs(shape, team, 0, {.device = arena.device()});
  const std::array<int, 3> grid = rank_grid(team.size());
  bf::Brick brick{.lower = shape, .upper = shape, .device = arena.device()};
  for (int axis = 2, rest = team.rank(); axis >= 0; rest /= grid[axis--]) {
    brick.lower[axis] = shape[axis] * (rest % grid[axis]) / grid[axis];
    brick.upper[axis] = shape[axis] * (rest % grid[axis] + 1) / grid[axis];
  }
  return {shape, {brick}, team};
}

const bf::Brick& only_brick(const bf::Field& field) {
  if (field.bricks().size() != 1) throw std::runtime_error("the harness needs one brick on each rank");
  return field.bricks()[0];
}

/// The bytes that hold either side in any library's layout.
Index capacity_for(const Case& job, const Both<bf::Brick>& bricks, int ranks) {
  const Grid spectrum = job.grids().spectrum;
  const Index element = bf::size_of(spectrum.type);
  const Index ours =
      std::max(bricks.signal.buffer_size() * bf::size_of(job.type), bricks.spectrum.buffer_size() * element);
  if (job.layout == Layout::whole) return ours;
  // Peers round their slabs up on either of two axes, pad real rows, and may ask for a little more.
  const Indices& shape = spectrum.shape;
  return std::max(ours, (shape[0] + 2 * ranks) * (shape[1] + 2 * ranks) * shape[2] / ranks * element);
}

template <class Signal, class Spectrum>
std::function<void()> runner(const bf::Plan& plan, bool backward, Signal signal, Spectrum spectrum, bf::Stream stream) {
  if (backward) return [=] { plan.backward(bf::Inputs(spectrum), bf::Outputs(signal), stream); };
  return [=] { plan.forward(bf::Inputs(signal), bf::Outputs(spectrum), stream); };
}

}  // namespace

bf::Fft fft_of(const Case& job, const Arena& arena) {
  bf::Fft fft{.input = field_of(job.shape, job.layout, arena), .type = job.type, .axes = job.axes};
  if (job.layout != Layout::transposed) fft.output = field_of(job.grids().spectrum.shape, job.layout, arena);
  return fft;
}

Ours prepare_ours(const Case& job, const Arena& arena, const Settings& settings) {
  const bf::Plan plan = fft_of(job, arena).commit({.threads = job.threads});
  const Both<bf::Brick> bricks{only_brick(plan.input()), only_brick(plan.output())};
  const Index capacity = capacity_for(job, bricks, arena.team().size());
  std::vector<std::shared_ptr<void>> memory;

  const auto plain = [&]() -> void* {
    const Index shift = settings.memory == "malloc" ? 16 : 0;
    void* data = memory.emplace_back(arena.allocate(capacity + shift)).get();
    arena.poison(data, capacity + shift);
    return static_cast<char*>(data) + shift;
  };
  const auto array = [&](const bf::Field& field, bf::Type type) {
    const auto owner = std::make_shared<bf::Array>(field, type);
    memory.push_back(owner);
    return std::cref(*owner);
  };

  Contender contender{.bricks = bricks, .buffers = {}, .run = {}};
  if (settings.memory == "array") {
    const auto signal = array(plan.input(), job.type);
    const auto spectrum = array(plan.output(), bf::complex_of(job.type));
    contender.buffers = {signal.get().data(), spectrum.get().data()};
    contender.run = runner(plan, job.backward, signal, spectrum, arena.stream());
  } else {
    contender.buffers = {plain(), plain()};
    contender.run = runner(plan, job.backward, contender.buffers.signal, contender.buffers.spectrum, arena.stream());
  }

  Request request{job, bricks, contender.buffers, capacity, job.is_complex_to_real()};
  // An `Array` has no room for another library's slabs.
  if (settings.memory == "array" && job.layout != Layout::whole) request.buffers = {plain(), plain()};
  return {plan, contender, request, memory};
}

void compile_kernels(const std::vector<Case>& cases, const Arena& arena) {
#pragma omp parallel for schedule(dynamic)
  for (const Case& job : cases) {
    try {
      fft_of(job, arena).commit();
    } catch (const std::exception&) {
      // Plans that are made at once can run out of memory together. A real fault comes back when the case is run.
    }
  }
}

}  // namespace bench
