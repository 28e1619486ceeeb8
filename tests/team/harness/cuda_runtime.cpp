#include <chrono>
#include <thread>

#include "gpu/cuda_memory.hpp"
#include "team/harness/gpu_runtime.hpp"

namespace brickfield::test {
namespace {

class CudaRuntime : public GpuRuntime {
 public:
  CudaRuntime() {
    cuda(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
    cuda(cudaMallocHost(&staging_, staging_bytes));
  }

  Index total_bytes() override {
    std::size_t free = 0;
    std::size_t total = 0;
    cuda(cudaMemGetInfo(&free, &total));
    return static_cast<Index>(total);
  }

  std::shared_ptr<void> allocate(Index bytes, Device device) override {
    void* memory = nullptr;
    cuda(device.is_gpu() ? cudaMalloc(&memory, bytes) : cudaMallocHost(&memory, bytes));
    return {memory, device.is_gpu() ? cudaFree : cudaFreeHost};
  }

  void copy(void* to, const void* from, Index bytes) override {
    cuda(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    cuda(cudaStreamSynchronize(nullptr));
  }

  Stream stream() override { return stream_; }

  void upload_late(void* to, const void* from, Index bytes) override {
    if (bytes == 0) return;
    if (staged_ + bytes > staging_bytes) throw Error("Too many uploads are queued.");
    void* const staged = std::memcpy(static_cast<char*>(staging_) + staged_, from, bytes);
    staged_ += bytes;
    cuda(cudaLaunchHostFunc(
        stream_, [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(2)); }, nullptr));
    cuda(cudaMemcpyAsync(to, staged, bytes, cudaMemcpyHostToDevice, stream_));
  }

  void wait_for_stream() override {
    cuda(cudaStreamSynchronize(stream_));
    staged_ = 0;
  }

 private:
  static constexpr Index staging_bytes = Index{32} << 20;

  cudaStream_t stream_ = nullptr;
  void* staging_ = nullptr;
  Index staged_ = 0;
};

}  // namespace

GpuRuntime& gpu_runtime() {
  static CudaRuntime runtime;
  return runtime;
}

}  // namespace brickfield::test
