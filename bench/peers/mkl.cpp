#include <fmt/format.h>

#include <memory>

#include "peers/batches.hpp"
#include "peers/mkl_library.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

std::shared_ptr<void> create_descriptor(const MklLibrary& mkl, const Case& job) {
  const Indices lengths = job.lengths();
  const int domain = job.is_real() ? dfti::real : dfti::complex;
  const std::string name =
      fmt::format("DftiCreateDescriptor_{}_{}d", job.is_single() ? 's' : 'd', lengths.size() == 1 ? '1' : 'm');
  void* handle = nullptr;
  if (lengths.size() == 1) {
    mkl.check(mkl.require<long(void**, int, ...)>(name.c_str())(&handle, domain, lengths[0]));
  } else {
    mkl.check(mkl.require<long(void**, int, long, ...)>(name.c_str())(&handle, domain, lengths.size(), lengths.data()));
  }
  return {handle, [release = mkl.require<long(void**)>("DftiFreeDescriptor")](void* made) { release(&made); }};
}

/// The offset, then the stride of each transformed axis.
Indices strides_of(const Case& job, const bf::Brick& brick) {
  Indices strides{0};
  for (const int axis : job.axes) strides.push_back(brick.strides[axis]);
  return strides;
}

Contender plan(const std::shared_ptr<MklLibrary>& mkl, const Request& request) {
  const Case& job = request.job;
  const Batches batches(job);
  const std::shared_ptr<void> descriptor = create_descriptor(*mkl, job);
  const auto set = [&](int parameter, auto value) {
    mkl->check(mkl->require<long(void*, int, ...)>("DftiSetValue")(descriptor.get(), parameter, value));
  };
  set(dfti::placement, dfti::not_in_place);
  if (job.is_real()) set(dfti::conjugate_even_storage, dfti::complex_complex);
  if (request.may_destroy_source) set(dfti::destroy_input, dfti::allow);
  set(dfti::input_strides, strides_of(job, job.source(request.bricks)).data());
  set(dfti::output_strides, strides_of(job, job.target(request.bricks)).data());
  if (batches.count > 1) {
    set(dfti::number_of_transforms, batches.count);
    set(dfti::input_distance, job.source(batches.distances));
    set(dfti::output_distance, job.target(batches.distances));
  }
  mkl->use_threads(job.threads);
  mkl->check(mkl->require<long(void*)>("DftiCommitDescriptor")(descriptor.get()));

  auto* compute = mkl->require<long(void*, void*, ...)>(job.backward ? "DftiComputeBackward" : "DftiComputeForward");
  const auto call = [mkl, descriptor, compute, threads = job.threads](void* source, void* target) {
    mkl->use_threads(threads);
    if (const long status = compute(descriptor.get(), source, target)) mkl->check(status);
  };
  return {request.bricks, request.buffers, batches.loop(job, request.buffers, call)};
}

}  // namespace

Peer load_mkl(const Settings& settings, const Arena& /*arena*/) {
  const auto mkl = std::make_shared<MklLibrary>(settings.mkl);
  return {mkl->version(), [mkl](const Request& request) { return plan(mkl, request); }};
}

}  // namespace bench
