#include <fftw3-mpi.h>

#include "mpi/slabs.hpp"
#include "peers/fftw_planner.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

template <class Real>
auto plan_slabs(const Case& job, const Both<void*>& buffers, unsigned flags) {
  using Complex = Real[2];
  if (job.layout == Layout::transposed) flags |= job.backward ? FFTW_MPI_TRANSPOSED_IN : FFTW_MPI_TRANSPOSED_OUT;
  const Index* shape = job.shape.data();
  if (job.has_real_kind()) {
    return FFTW_OF_REAL(mpi_plan_r2r)(3, shape, static_cast<Real*>(job.source(buffers)),
                                      static_cast<Real*>(job.target(buffers)), MPI_COMM_WORLD, fftw_kinds(job).data(),
                                      flags);
  }
  auto* const real = static_cast<Real*>(buffers.signal);
  auto* const source = static_cast<Complex*>(job.source(buffers));
  auto* const target = static_cast<Complex*>(job.target(buffers));
  if (job.is_complex_to_real()) return FFTW_OF_REAL(mpi_plan_dft_c2r)(3, shape, source, real, MPI_COMM_WORLD, flags);
  if (job.is_real()) return FFTW_OF_REAL(mpi_plan_dft_r2c)(3, shape, real, target, MPI_COMM_WORLD, flags);
  const int sign = job.backward ? FFTW_BACKWARD : FFTW_FORWARD;
  return FFTW_OF_REAL(mpi_plan_dft)(3, shape, source, target, MPI_COMM_WORLD, sign, flags);
}

template <class Real>
Planner planner(const Settings& settings, const Arena& arena) {
  const FftwPlanner<Real> fftw(settings, arena, FFTW_OF_REAL(mpi_init));
  FFTW_OF_REAL(mpi_broadcast_wisdom)(MPI_COMM_WORLD);
  return [fftw](const Request& request) {
    const Case& job = request.job;
    Planes first;
    Planes second;
    require_room(request,
                 FFTW_OF_REAL(mpi_local_size_transposed)(3, job.grids().spectrum.shape.data(), MPI_COMM_WORLD,
                                                         &first.count, &first.start, &second.count, &second.start));
    const Both<bf::Brick> slabs = peer_slabs(job, first, job.layout == Layout::transposed ? second : first);
    const auto make = [&](unsigned flags) { return plan_slabs<Real>(job, request.buffers, flags); };
    Contender contender = fftw.plan(request, slabs, make);
    FFTW_OF_REAL(mpi_gather_wisdom)(MPI_COMM_WORLD);
    fftw.save_wisdom();
    return contender;
  };
}

}  // namespace

Peer load_fftw_mpi(const Settings& settings, const Arena& arena) {
  char mpi[MPI_MAX_LIBRARY_VERSION_STRING] = {};
  int length = 0;
  MPI_Get_library_version(mpi, &length);
  const std::string_view mpi_version(mpi);
  const Planner single = planner<float>(settings, arena);
  const Planner twice = planner<double>(settings, arena);
  return {fmt::format("{} on {}", static_cast<const char*>(fftw_version),
                      mpi_version.substr(0, mpi_version.find_first_of(",\n"))),
          also_on_bricks(by_precision(single, twice), Layout::transposed, arena),
          [](const Case& job) { return only_dft(job) || (job.is_real() && !job.has_dft()); }};
}

}  // namespace bench
