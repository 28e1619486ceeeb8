#include "gpu/driver.hpp"

#include <fmt/format.h>

#include "gpu/properties.hpp"

namespace brickfield::gpu_kernel {
namespace {

/// The largest cluster that every GPU with clusters can launch.
constexpr int portable_cluster = 8;

std::array<unsigned, 3> narrowed(Dim3 counts) {
  return {static_cast<unsigned>(counts.x), static_cast<unsigned>(counts.y), static_cast<unsigned>(counts.z)};
}

}  // namespace

void check(vendor::Result result, const char* doing) {
  if (result == vendor::success) return;
  throw Error(fmt::format("{} failed while {}: {}", vendor::name, doing, vendor::error_text(result)));
}

Context::Context(int index) : Context(describe_gpu(index)) {}

Context::Context(const DeviceInfo& info)
    : architecture(info.architecture),
      properties(*info.gpu),
      engine{.is_gpu = true,
             .tile_bytes = properties.shared_bytes_per_block,
             .shared_cache_bytes = properties.l2_bytes,
             .units = properties.multiprocessors,
             .largest_cluster = properties.has_clusters ? portable_cluster : 1,
             .has_doubles = properties.has_fp64},
      index_(info.device.index) {
  vendor::Gpu handle{};
  check(vendor::get_gpu(&handle, index_), "opening a GPU");
  check(vendor::open(&binding_, handle), "opening a GPU");
  const Scope scope(*this);
  check(vendor::make_stream(&stream_), "opening a GPU");
}

std::shared_ptr<void> Context::allocate(Index bytes, const void* contents) const {
  if (bytes == 0) return nullptr;
  const Scope scope(*this);
  void* address = nullptr;
  check(vendor::allocate(&address, bytes), fmt::format("allocating {} bytes on gpu {}", bytes, index_).c_str());
  // Freeing waits for the kernels that may still use the memory.
  std::shared_ptr<void> memory(address, [this](void* same) {
    const Scope freeing(*this);
    vendor::release(same);
  });
  check(contents != nullptr ? vendor::copy(address, contents, bytes, stream_) : vendor::zero(address, bytes, stream_),
        "filling new memory");
  check(vendor::synchronize(stream_), "filling new memory");
  return memory;
}

vendor::Sizes Context::sizes(const Geometry& geometry, Index shared_bytes, int cluster) const {
  check_launch(geometry, properties.limits);
  return {narrowed(geometry.grid), narrowed(geometry.block), static_cast<unsigned>(shared_bytes),
          static_cast<unsigned>(cluster)};
}

void Context::launch(Function function, const Geometry& geometry, void** arguments, Stream stream) const {
  check(vendor::launch(function, sizes(geometry), arguments, stream), "launching a kernel");
}

}  // namespace brickfield::gpu_kernel
