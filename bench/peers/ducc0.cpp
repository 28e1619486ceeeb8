#include "ducc0/module.hpp"
#include "peers/peers.hpp"
#include "peers/shared_library.hpp"
#include "peers/stages.hpp"

namespace bench {
namespace {

Ducc0Job dft_job(const Case& job, const Both<void*>& buffers) {
  const Indices spectrum_shape = job.grids().spectrum.shape;
  return {.signal_shape = {job.shape.begin(), job.shape.end()},
          .spectrum_shape = {spectrum_shape.begin(), spectrum_shape.end()},
          .axes = {job.axes.begin(), job.axes.end()},
          .signal = buffers.signal,
          .spectrum = buffers.spectrum,
          .single = job.is_single(),
          .real = job.is_real(),
          .backward = job.backward,
          .threads = static_cast<std::size_t>(job.threads)};
}

Ducc0RealJob real_job(const Case& job, const Both<void*>& buffers) {
  std::vector<std::string> kinds(job.kinds.size());
  for (std::size_t i = 0; i < kinds.size(); ++i) kinds[i] = bf::name_of(job.kinds[i]);
  return {.shape = {job.shape.begin(), job.shape.end()},
          .axes = {job.axes.begin(), job.axes.end()},
          .kinds = kinds,
          .source = job.source(buffers),
          .target = job.target(buffers),
          .single = job.is_single(),
          .backward = job.backward,
          .threads = static_cast<std::size_t>(job.threads)};
}

}  // namespace

Peer load_ducc0(const Settings& settings, const Arena& /*arena*/) {
  const SharedLibrary module(settings.ducc0);
  const auto plan = [module](const Request& request) {
    const Case& job = request.job;
    Contender contender{request.bricks, request.buffers, {}};
    if (job.has_real_kind()) {
      module.require<decltype(bench_ducc0_plan_real)>("bench_ducc0_plan_real")(real_job(job, request.buffers),
                                                                               contender.run);
    } else {
      module.require<decltype(bench_ducc0_plan)>("bench_ducc0_plan")(dft_job(job, request.buffers), contender.run);
    }
    return contender;
  };
  return {module.require<decltype(bench_ducc0_version)>("bench_ducc0_version")(), in_stages(plan), any_kinds};
}

}  // namespace bench
