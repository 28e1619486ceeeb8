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

void bench_ducc0_plan(const bench::Ducc0Job& job, std::function<void()>& run) {
  static OpenMpPool pool;
  ducc0::detail_threading::set_active_pool(&pool);
  run = job.single ? plan<float>(job) : plan<double>(job);
}
