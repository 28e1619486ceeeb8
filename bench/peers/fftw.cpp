#include "peers/fftw_planner.hpp"
#include "peers/peers.hpp"
#include "peers/stages.hpp"

namespace bench {
namespace {

template <class Real>
Planner planner(const Settings& settings, const Arena& arena) {
  return [fftw = FftwPlanner<Real>(settings, arena)](const Request& request) {
    const auto make = [&](unsigned flags) { return plan_whole<Real>(request.job, request.buffers, flags); };
    Contender contender = fftw.plan(request, request.bricks, make);
    fftw.save_wisdom();
    return contender;
  };
}

}  // namespace

Peer load_fftw(const Settings& settings, const Arena& arena) {
  return {static_cast<const char*>(fftw_version),
          in_stages(by_precision(planner<float>(settings, arena), planner<double>(settings, arena))), any_kinds};
}

}  // namespace bench
