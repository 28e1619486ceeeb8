#include "ducc0/module.hpp"
#include "peers/peers.hpp"
#include "peers/shared_library.hpp"

namespace bench {

Peer load_ducc0(const Settings& settings, const Arena& /*arena*/) {
  const SharedLibrary module(settings.ducc0);
  const auto plan = [bind = module.require<decltype(bench_ducc0_plan)>("bench_ducc0_plan")](const Request& request) {
    const Case& job = request.job;
    const Indices spectrum_shape = job.grids().spectrum.shape;
    Contender contender{request.bricks, request.buffers, {}};
    bind({.signal_shape = {job.shape.begin(), job.shape.end()},
          .spectrum_shape = {spectrum_shape.begin(), spectrum_shape.end()},
          .axes = {job.axes.begin(), job.axes.end()},
          .signal = request.buffers.signal,
          .spectrum = request.buffers.spectrum,
          .single = job.is_single(),
          .real = job.is_real(),
          .backward = job.backward,
          .threads = static_cast<std::size_t>(job.threads)},
         contender.run);
    return contender;
  };
  return {module.require<decltype(bench_ducc0_version)>("bench_ducc0_version")(), plan};
}

}  // namespace bench
