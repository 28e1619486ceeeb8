#include <mpi.h>

#include <filesystem>
#include <memory>

#include "mpi/slabs.hpp"
#include "peers/mkl_library.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

#ifdef OPEN_MPI
constexpr const char* mpi_wrappers = "libmkl_blacs_openmpi_lp64.so.2";
#else
constexpr const char* mpi_wrappers = "libmkl_blacs_intelmpi_lp64.so.2";
#endif

using Create = long(MPI_Comm, void**, int, int, long, ...);
using Access = long(void*, int, ...);

Contender plan(const std::shared_ptr<MklLibrary>& mkl, const Arena& arena, const Request& request) {
  const Case& job = request.job;
  const bool transposed = job.layout == Layout::transposed;
  mkl->use_threads(job.threads);
  void* handle = nullptr;
  mkl->check(mkl->require<Create>("DftiCreateDescriptorDM")(
      MPI_COMM_WORLD, &handle, job.is_single() ? dfti::single_precision : dfti::double_precision,
      job.is_real() ? dfti::real : dfti::complex, 3, job.shape.data()));
  const std::shared_ptr<void> descriptor(
      handle, [release = mkl->require<long(void**)>("DftiFreeDescriptorDM")](void* made) { release(&made); });
  const auto set = [&](int parameter, auto value) {
    mkl->check(mkl->require<Access>("DftiSetValueDM")(handle, parameter, value));
  };
  const auto get = [&](int parameter) {
    Index value = 0;
    mkl->check(mkl->require<Access>("DftiGetValueDM")(handle, parameter, &value));
    return value;
  };

  set(dfti::placement, dfti::not_in_place);
  if (transposed) set(dfti::transpose, dfti::allow);
  require_room(request, get(dfti::local_size));
  const std::shared_ptr<void> workspace = arena.allocate(request.capacity);
  set(dfti::workspace, workspace.get());
  mkl->check(mkl->require<long(void*)>("DftiCommitDescriptorDM")(handle));

  const Planes signal{get(dfti::local_start), get(dfti::local_planes)};
  const Planes spectrum = transposed ? Planes{get(dfti::local_output_start), get(dfti::local_output_planes)} : signal;
  Both<bf::Brick> slabs = peer_slabs(job, signal, spectrum);
  if (transposed) slabs.spectrum.strides = {1, slabs.spectrum.upper[2] * job.shape[0], job.shape[0]};

  auto* compute =
      mkl->require<long(void*, void*, ...)>(job.backward ? "DftiComputeBackwardDM" : "DftiComputeForwardDM");
  const auto run = [mkl, descriptor, workspace, compute, source = job.source(request.buffers),
                    target = job.target(request.buffers)] { mkl->check(compute(descriptor.get(), source, target)); };
  return {slabs, request.buffers, run};
}

}  // namespace

Peer load_mkl_cluster(const Settings& settings, const Arena& arena) {
  // MKL does not load these itself, but looks for them among the process's global names when it starts.
  for (const char* part : {"libmkl_core.so.2", "libmkl_gnu_thread.so.2", mpi_wrappers, "libmkl_cdft_core.so.2"}) {
    const SharedLibrary loaded(std::filesystem::path(settings.mkl).replace_filename(part), RTLD_GLOBAL);
  }
  const auto mkl = std::make_shared<MklLibrary>(settings.mkl);
  const auto on_slabs = [mkl, &arena](const Request& request) { return plan(mkl, arena, request); };
  // Its transposed spectrum has the first axis fastest, which messages would have to pick apart element by element.
  return {"cluster DFT " + mkl->version(), also_on_bricks(on_slabs, Layout::slabs, arena)};
}

}  // namespace bench
