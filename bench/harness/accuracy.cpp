#include "harness/accuracy.hpp"

#include <cmath>

#include "harness/scalar.hpp"
#include "peers/fftw_api.hpp"
#include "peers/stages.hpp"

namespace bench {
namespace {

std::vector<long double> download(const Arena& arena, const Part& part) {
  std::vector<char> bytes(part.bytes());
  arena.download(bytes.data(), part.data, part.bytes());
  std::vector<long double> scalars(part.grid.scalars());
  as_reals(part.grid.type, bytes.data(), [&, plane = part.plane()](const auto* data) {
    for (Index i = 0; i < std::ssize(scalars); ++i) scalars[i] = static_cast<double>(data[stored_at(i, plane)]);
  });
  return scalars;
}

}  // namespace

ExactResult::ExactResult(const Case& job, const Arena& arena, const Part& source)
    : scalars_(job.target(job.grids()).scalars()) {
  std::vector<long double> input = download(arena, source);
  Both<void*> buffers{input.data(), scalars_.data()};
  if (job.backward) std::swap(buffers.signal, buffers.spectrum);
  for (const Stage& stage : stages_of(job.plain(), buffers)) {
    fftwl_plan plan = plan_whole<long double>(stage.job, stage.buffers, FFTW_ESTIMATE);
    fftwl_execute(plan);
    fftwl_destroy_plan(plan);
  }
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
