#include "mpi/slabs.hpp"

#include <mpi.h>

#include <stdexcept>

#include "mpi/exchange.hpp"

namespace bench {

Both<bf::Brick> peer_slabs(const Case& job, Planes signal, Planes spectrum) {
  const auto slab = [](const Indices& shape, int axis, Planes planes, Index row) {
    bf::Brick brick{.lower = {0, 0, 0}, .upper = shape, .strides = {row, row, 1}, .offset = 0};
    brick.ghosts_lower = brick.ghosts_upper = brick.lower;
    brick.lower[axis] = planes.start;
    brick.upper[axis] = planes.start + planes.count;
    brick.strides[axis] *= shape[1 - axis];
    return brick;
  };
  const Indices halved = job.grids().spectrum.shape;
  return {slab(job.shape, 0, signal, job.is_halved() ? 2 * halved[2] : halved[2]),
          slab(halved, job.layout == Layout::transposed ? 1 : 0, spectrum, halved[2])};
}

void require_room(const Request& request, Index elements) {
  MPI_Allreduce(MPI_IN_PLACE, &elements, 1, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD);
  const Index bytes = elements * bf::size_of(request.job.grids().spectrum.type);
  if (bytes > request.capacity) throw std::runtime_error("it needs larger buffers");
}

Planner also_on_bricks(const Planner& on_slabs, Layout through, const Arena& arena) {
  return [on_slabs, through, &arena](const Request& request) {
    const Case& job = request.job;
    if (job.layout != Layout::bricks) return on_slabs(request);

    const Both<std::shared_ptr<void>> memory{arena.allocate(request.capacity), arena.allocate(request.capacity)};
    Request inner = request;
    inner.job.layout = through;
    inner.buffers = {memory.signal.get(), memory.spectrum.get()};
    inner.may_destroy_source = true;
    const Contender middle = on_slabs(inner);

    const Contender outer{request.bricks, request.buffers, {}};
    const auto before = std::make_shared<Exchange>(outer.source(job), middle.source(job));
    const auto after = std::make_shared<Exchange>(middle.target(job), outer.target(job));
    const auto run = [memory, before, after, transform = middle.run] {
      before->run();
      transform();
      after->run();
    };
    return Contender{request.bricks, request.buffers, run, middle.note};
  };
}

}  // namespace bench
