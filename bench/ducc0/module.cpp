// ducc0's FFT as a loadable module, which `build.sh` compiles for the machine at hand.
#include "module.hpp"

#include <omp.h>

#include <complex>

#include "ducc0/fft/fftnd_impl.h"

namespace {

/// Runs ducc0 on the OpenMP threads that everyone else uses, so that no idle pool spins against a working one.
class OpenMpPool final : public ducc0::detail_threading::thread_pool {
 public:
  std::size_t nthreads() const override { return omp_get_num_procs() - 1; }
  std::size_t adjust_nthreads(std::size_t wanted) const override { return omp_in_parallel() ? 1 : wanted; }
  void submit(std::function<void()> work) override { work(); }

  void parallel_for(std::size_t threads, std::function<void(std::size_t)> work) override {
#pragma omp parallel for num_threads(threads) schedule(static, 1)
    for (std::size_t thread = 0; thread < threads; ++thread) work(thread);
  }
};

template <class Real>
std::function<void()> plan(const bench::Ducc0Job& job) {
  using Complex = std::complex<Real>;
  const ducc0::vfmav<Complex> spectrum(static_cast<Complex*>(job.spectrum), job.spectrum_shape);
  if (job.real) {
    const ducc0::vfmav<Real> signal(static_cast<Real*>(job.signal), job.signal_shape);
    if (job.backward) return [=] { ducc0::c2r_mut(spectrum, signal, job.axes, false, Real{1}, job.threads); };
    return [=] { ducc0::r2c(signal, spectrum, job.axes, true, Real{1}, job.threads); };
  }
  const ducc0::vfmav<Complex> signal(static_cast<Complex*>(job.signal), job.signal_shape);
  if (job.backward) return [=] { ducc0::c2c(spectrum, signal, job.axes, false, Real{1}, job.threads); };
  return [=] { ducc0::c2c(signal, spectrum, job.axes, true, Real{1}, job.threads); };
}

template <class Real>
std::function<void()> plan_axis(const bench::Ducc0RealJob& job, std::size_t which, void* source) {
  const ducc0::cfmav<Real> from(static_cast<const Real*>(source), job.shape);
  const ducc0::vfmav<Real> to(static_cast<Real*>(job.target), job.shape);
  const std::vector<std::size_t> axis{job.axes[which]};
  const std::string& kind = job.kinds[which];
  const std::size_t threads = job.threads;
  const bool forward = !job.backward;
  if (kind == "hartley") return [=] { ducc0::r2r_separable_fht(from, to, axis, Real{1}, threads); };
  if (kind == "halfcomplex") return [=] { ducc0::r2r_fftw(from, to, axis, forward, Real{1}, threads); };
  int type = kind.back() - '0';
  if (job.backward && (type == 2 || type == 3)) type = 5 - type;
  if (kind[1] == 'c') return [=] { ducc0::dct(from, to, axis, type, Real{1}, false, threads); };
  return [=] { ducc0::dst(from, to, axis, type, Real{1}, false, threads); };
}

/// ducc0 makes one sweep for each axis in any case. The one out of place takes the last axis, as in its `c2c`.
template <class Real>
std::function<void()> plan(const bench::Ducc0RealJob& job) {
  std::vector<std::function<void()>> sweeps;
  for (std::size_t which = job.axes.size(); which-- > 0;) {
    sweeps.push_back(plan_axis<Real>(job, which, sweeps.empty() ? job.source : job.target));
  }
  if (sweeps.size() == 1) return sweeps[0];
  return [sweeps] {
    for (const auto& sweep : sweeps) sweep();
  };
}

template <class Job>
std::function<void()> plan_on_pool(const Job& job) {
  static OpenMpPool pool;
  ducc0::detail_threading::set_active_pool(&pool);
  return job.single ? plan<float>(job) : plan<double>(job);
}

}  // namespace

const char* bench_ducc0_version() {
#if defined(__AVX512F__)
  return BENCH_DUCC0_VERSION ", -march=native (AVX-512)";
#elif defined(__AVX2__)
  return BENCH_DUCC0_VERSION ", -march=native (AVX2)";
#else
  return BENCH_DUCC0_VERSION ", -march=native";
#endif
}

void bench_ducc0_plan(const bench::Ducc0Job& job, std::function<void()>& run) { run = plan_on_pool(job); }

void bench_ducc0_plan_real(const bench::Ducc0RealJob& job, std::function<void()>& run) { run = plan_on_pool(job); }
