#include "harness/accuracy.hpp"

#include <cmath>

#include "peers/fftw_api.hpp"

namespace bench {
namespace {

template <class Real>
std::vector<long double> download_as(const Arena& arena, const Part& part) {
  std::vector<Real> scalars(part.grid.scalars());
  arena.download(scalars.data(), part.data, scalars.size() * sizeof(Real));
  return {scalars.begin(), scalars.end()};
}

std::vector<long double> download(const Arena& arena, const Part& part) {
  return part.grid.is_single() ? download_as<float>(arena, part) : download_as<double>(arena, part);
}

}  // namespace

ExactResult::ExactResult(const Case& job, const Arena& arena, const Part& source)
    : scalars_(job.target(job.grids()).scalars()) {
  std::vector<long double> input = download(arena, source);
  Both<void*> buffers{input.data(), scalars_.data()};
  if (job.backward) std::swap(buffers.signal, buffers.spectrum);
  fftwl_plan plan = plan_whole<long double>(job, buffers, FFTW_ESTIMATE);
  fftwl_execute(plan);
  fftwl_destroy_plan(plan);
}

double ExactResult::error_of(const Arena& arena, const Part& target) const {
  const std::vector<long double> theirs = download(arena, target);
  long double difference = 0;
  long double norm = 0;
  for (std::size_t i = 0; i < scalars_.size(); ++i) {
    difference += (theirs[i] - scalars_[i]) * (theirs[i] - scalars_[i]);
    norm += scalars_[i] * scalars_[i];
  }
  return static_cast<double>(std::sqrt(difference / norm));
}

}  // namespace bench
