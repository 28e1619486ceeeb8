#include <cufftXt.h>
#include <fmt/format.h>

#include <memory>

#include "peers/batches.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

void check(cufftResult status) {
  if (status != CUFFT_SUCCESS) throw std::runtime_error(fmt::format("cuFFT error {}", static_cast<int>(status)));
}

struct Handle {
  cufftHandle plan = 0;

  Handle() { check(cufftCreate(&plan)); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { cufftDestroy(plan); }
};

cudaDataType data_type(bf::Type type) {
  if (bf::is_complex(type)) return type == bf::c64 ? CUDA_C_32F : CUDA_C_64F;
  return type == bf::f32 ? CUDA_R_32F : CUDA_R_64F;
}

Contender plan(const Request& request, cudaStream_t stream) {
  const Case& job = request.job;
  const Batches batches(job);
  const auto lengths_in = [&](const Grid& grid) {
    return std::vector<long long>(grid.shape.begin() + job.axes.front(), grid.shape.begin() + job.axes.back() + 1);
  };
  const Grid from = job.source(job.grids());
  const Grid to = job.target(job.grids());
  std::vector<long long> lengths = lengths_in(job.grids().signal);
  std::vector<long long> from_lengths = lengths_in(from);
  std::vector<long long> to_lengths = lengths_in(to);
  // Without stored lengths cuFFT takes the data as packed, which opens its fastest paths.
  const bool packed = batches.stride == 1;

  const auto handle = std::make_shared<Handle>();
  std::size_t workspace = 0;
  check(cufftXtMakePlanMany(handle->plan, lengths.size(), lengths.data(), packed ? nullptr : from_lengths.data(),
                            batches.stride, job.source(batches.distances), data_type(from.type),
                            packed ? nullptr : to_lengths.data(), batches.stride, job.target(batches.distances),
                            data_type(to.type), batches.count, &workspace, data_type(bf::complex_of(job.type))));
  check(cufftSetStream(handle->plan, stream));
  const auto call = [handle, direction = job.backward ? CUFFT_INVERSE : CUFFT_FORWARD](void* source, void* target) {
    check(cufftXtExec(handle->plan, source, target, direction));
  };
  return {request.bricks, request.buffers, batches.loop(job, request.buffers, call)};
}

}  // namespace

Peer load_cufft(const Settings& /*settings*/, const Arena& arena) {
  int version = 0;
  check(cufftGetVersion(&version));
  auto* stream = static_cast<cudaStream_t>(arena.stream());
  return {fmt::format("{}.{}.{}", version / 1000, version / 100 % 10, version % 100),
          [stream](const Request& request) { return plan(request, stream); }};
}

}  // namespace bench
