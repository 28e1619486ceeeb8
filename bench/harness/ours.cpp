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

bf::Field field_of(const Grid& side, Layout layout, const Arena& arena) {
  const Indices& shape = side.shape;
  const bf::Team& team = arena.team();
  if (layout != Layout::bricks)
    return bf::Field::slabs(shape, team, 0, {.device = arena.device(), .planar = side.planar});
  const std::array<int, 3> grid = rank_grid(team.size());
  bf::Brick brick{.lower = shape, .upper = shape, .device = arena.device()};
  for (int axis = 2, rest = team.rank(); axis >= 0; rest /= grid[axis--]) {
    brick.lower[axis] = shape[axis] * (rest % grid[axis]) / grid[axis];
    brick.upper[axis] = shape[axis] * (rest % grid[axis] + 1) / grid[axis];
  }
  return {shape, {brick}, team, {.planar = side.planar}};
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

/// `List` is anything that a plan takes as the buffers of one side.
template <class List>
std::function<void()> runner(const bf::Plan& plan, bool backward, Both<List> lists, bf::Stream stream) {
  const auto kept = std::make_shared<const Both<List>>(std::move(lists));
  if (backward) return [=] { plan.backward(kept->spectrum, kept->signal, stream); };
  return [=] { plan.forward(kept->signal, kept->spectrum, stream); };
}

void add_pointers(const Part& part, std::vector<void*>& pointers) {
  pointers.push_back(part.data);
  if (part.grid.planar) pointers.push_back(static_cast<char*>(part.data) + part.bytes() / 2);
}

Contender unbound(const Both<bf::Brick>& bricks, const std::vector<Both<void*>>& arrays) {
  return {.bricks = bricks, .buffers = arrays[0], .run = {}, .further_arrays = {arrays.begin() + 1, arrays.end()}};
}

Contender on_pointers(const Case& job, const bf::Plan& plan, const Both<bf::Brick>& bricks,
                      const std::vector<Both<void*>>& arrays, bf::Stream stream) {
  const Both<Grid> grids = job.grids();
  Both<std::vector<void*>> lists;
  for (const Both<void*>& array : arrays) {
    add_pointers({grids.signal, bricks.signal, array.signal}, lists.signal);
    add_pointers({grids.spectrum, bricks.spectrum, array.spectrum}, lists.spectrum);
  }
  Contender contender = unbound(bricks, arrays);
  contender.run =
      job.is_plain() ? runner(plan, job.backward, arrays[0], stream) : runner(plan, job.backward, lists, stream);
  return contender;
}

Contender on_arrays(const Case& job, const bf::Plan& plan, const Both<bf::Brick>& bricks, bf::Stream stream) {
  Both<std::vector<bf::Array>> lists;
  std::vector<Both<void*>> arrays(job.arrays);
  for (Both<void*>& array : arrays) {
    array = {lists.signal.emplace_back(plan.input(), job.type).data(),
             lists.spectrum.emplace_back(plan.output(), job.grids().spectrum.type).data()};
  }
  Contender contender = unbound(bricks, arrays);
  contender.run = runner(plan, job.backward, std::move(lists), stream);
  return contender;
}

}  // namespace

bf::Fft fft_of(const Case& job, const Arena& arena) {
  bf::Fft fft{.input = field_of({job.shape, job.type, job.planar}, job.layout, arena),
              .type = job.type,
              .axes = job.axes,
              .kinds = job.kinds,
              .arrays = job.arrays};
  if (job.layout != Layout::transposed) fft.output = field_of(job.grids().spectrum, job.layout, arena);
  return fft;
}

bf::Options options_of(const Case& job) { return {.threads = job.threads, .reproducible = job.reproducible}; }

Ours prepare_ours(const Case& job, const Arena& arena, const Settings& settings) {
  const bf::Plan plan = fft_of(job, arena).commit(options_of(job));
  const Both<bf::Brick> bricks{only_brick(plan.input()), only_brick(plan.output())};
  const Index capacity = capacity_for(job.plain(), bricks, arena.team().size());
  std::vector<std::shared_ptr<void>> memory;

  const auto allocate = [&]() -> void* {
    const Index shift = settings.memory == "malloc" ? 16 : 0;
    void* data = memory.emplace_back(arena.allocate(capacity + shift)).get();
    arena.poison(data, capacity + shift);
    return static_cast<char*>(data) + shift;
  };
  const bool in_arrays = settings.memory == "array";
  std::vector<Both<void*>> pointers(in_arrays ? 0 : job.arrays);
  for (Both<void*>& array : pointers) array = {allocate(), allocate()};
  const Contender contender = in_arrays ? on_arrays(job, plan, bricks, arena.stream())
                                        : on_pointers(job, plan, bricks, pointers, arena.stream());

  Request request{job.plain(), bricks, contender.buffers, capacity, job.is_complex_to_real()};
  // An `Array` has no room for another library's slabs or precision.
  if (in_arrays && (job.layout != Layout::whole || !job.is_plain())) request.buffers = {allocate(), allocate()};
  return {plan, contender, request, memory};
}

void compile_kernels(const std::vector<Case>& cases, const Arena& arena) {
#pragma omp parallel for schedule(dynamic)
  for (const Case& job : cases) {
    try {
      fft_of(job, arena).commit(options_of(job));
    } catch (const std::exception&) {
      // Plans that are made at once can run out of memory together. A real fault comes back when the case is run.
    }
  }
}

}  // namespace bench
