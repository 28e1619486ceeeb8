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

/// FFTW's plan for a case whose sides are packed in one process's memory, or null.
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

  auto* const real = static_cast<Real*>(buffers.signal);
  auto* const source = static_cast<Complex*>(job.source(buffers));
  auto* const target = static_cast<Complex*>(job.target(buffers));
  if (job.is_complex_to_real()) return plan(FFTW_OF_REAL(plan_guru64_dft_c2r), source, real);
  if (job.is_real()) return plan(FFTW_OF_REAL(plan_guru64_dft_r2c), real, target);
  return plan(FFTW_OF_REAL(plan_guru64_dft), source, target, job.backward ? FFTW_BACKWARD : FFTW_FORWARD);
}

}  // namespace bench
