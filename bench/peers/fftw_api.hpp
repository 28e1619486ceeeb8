#pragma once

#include <fftw3.h>

#include <algorithm>
#include <type_traits>
#include <vector>

#include "harness/case.hpp"

namespace bench {

/// The one of three values that goes with float, double or long double.
template <class Real, class Single, class Double, class Long>
constexpr auto for_precision(Single single, Double twice, Long longest) {
  if constexpr (std::is_same_v<Real, float>) {
    return single;
  } else if constexpr (std::is_same_v<Real, double>) {
    return twice;
  } else {
    return longest;
  }
}

/// FFTW's function `name` in the precision of the type `Real` that is in scope.
#define FFTW_OF_REAL(name) for_precision<Real>(fftwf_##name, fftw_##name, fftwl_##name)

/// What FFTW calls the transforms of a case that has only real kinds.
inline std::vector<fftw_r2r_kind> fftw_kinds(const Case& job) {
  const fftw_r2r_kind halfcomplex = job.backward ? FFTW_HC2R : FFTW_R2HC;
  const std::array from_dct1{FFTW_REDFT00, FFTW_REDFT10, FFTW_REDFT01, FFTW_REDFT11, FFTW_RODFT00,
                             FFTW_RODFT10, FFTW_RODFT01, FFTW_RODFT11, halfcomplex,  FFTW_DHT};
  std::vector<fftw_r2r_kind> kinds(job.kinds.size());
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    kinds[i] = from_dct1.at(static_cast<int>(job.directed_kind(i)) - static_cast<int>(bf::Kind::dct1));
  }
  return kinds;
}

/// FFTW's plan for a `Stage`, whose sides are packed in one process's memory, or null.
template <class Real>
auto plan_whole(const Case& job, const Both<void*>& buffers, unsigned flags) {
  using Complex = Real[2];
  const Indices from = packed_strides(job.source(job.grids()).shape);
  const Indices to = packed_strides(job.target(job.grids()).shape);
  std::vector<fftw_iodim64> axes;
  std::vector<fftw_iodim64> batches;
  for (int axis = 0; axis < std::ssize(job.shape); ++axis) {
    const bool transformed = std::count(job.axes.begin(), job.axes.end(), axis) != 0;
    (transformed ? axes : batches).push_back({job.shape[axis], from[axis], to[axis]});
  }
  const auto plan = [&](auto planner, auto... rest) {
    return planner(axes.size(), axes.data(), batches.size(), batches.data(), rest..., flags);
  };

  if (job.has_real_kind()) {
    return plan(FFTW_OF_REAL(plan_guru64_r2r), static_cast<Real*>(job.source(buffers)),
                static_cast<Real*>(job.target(buffers)), fftw_kinds(job).data());
  }
  auto* const real = static_cast<Real*>(buffers.signal);
  auto* const source = static_cast<Complex*>(job.source(buffers));
  auto* const target = static_cast<Complex*>(job.target(buffers));
  if (job.is_complex_to_real()) return plan(FFTW_OF_REAL(plan_guru64_dft_c2r), source, real);
  if (job.is_real()) return plan(FFTW_OF_REAL(plan_guru64_dft_r2c), real, target);
  return plan(FFTW_OF_REAL(plan_guru64_dft), source, target, job.backward ? FFTW_BACKWARD : FFTW_FORWARD);
}

}  // namespace bench
