#include "gpu/driver.hpp"

#include <fmt/format.h>

namespace brickfield::gpu_kernel {

/// The largest cluster that every GPU with clusters can launch.
constexpr int portable_cluster = 8;

void check(CUresult result, const char* doing) {
  if (result == CUDA_SUCCESS) return;
  const char* reason = "unknown error";
  cuGetErrorString(result, &reason);
  throw Error(fmt::format("CUDA failed while {}: {}", doing, reason));
}

Context::Context(int index) : index_(index) {
  check(cuDeviceGet(&device_, index), "opening a GPU");
  check(cuDevicePrimaryCtxRetain(&context_, device_), "opening a GPU");
  const Scope scope(*this);
  check(cuStreamCreate(&stream_, CU_STREAM_NON_BLOCKING), "opening a GPU");
  architecture = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                 attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  engine = {.is_gpu = true,
            .tile_bytes = attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
            .shared_cache_bytes = attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE),
            .units = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
            .largest_cluster = attribute(CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH) != 0 ? portable_cluster : 1};
}

int Context::attribute(CUdevice_attribute which) const {
  int value = 0;
  check(cuDeviceGetAttribute(&value, which, device_), "asking for a GPU's properties");
  return value;
}

std::shared_ptr<void> Context::allocate(Index bytes, const void* contents) const {
  if (bytes == 0) return nullptr;
  const Scope scope(*this);
  CUdeviceptr address = 0;
  check(cuMemAlloc(&address, bytes), fmt::format("allocating {} bytes on gpu {}", bytes, index_).c_str());
  // Freeing waits for the kernels that may still use the memory.
  std::shared_ptr<void> memory(reinterpret_cast<void*>(address), [this, address](void* /*same*/) {
    const Scope freeing(*this);
    cuMemFree(address);
  });
  check(contents != nullptr ? cuMemcpyHtoDAsync(address, contents, bytes, stream_)
                            : cuMemsetD8Async(address, 0, bytes, stream_),
        "filling new memory");
  check(cuStreamSynchronize(stream_), "filling new memory");
  return memory;
}

}  // namespace brickfield::gpu_kernel
