#include "gpu/gpu_arena.hpp"

#include <stdexcept>

#include "gpu/kernels.hpp"

namespace bench {
namespace {

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Lets later calls succeed after a failed allocation.
  throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

Packed packed(const Part& part) { return {part.data, part.grid.type, part.grid.scalars(), part.plane()}; }

class GpuArena final : public Arena {
 public:
  GpuArena() : Arena(bf::Team::self(), bf::gpu(0)) {
    check(cudaStreamCreate(&stream_));
    check(cudaEventCreate(&start_));
    check(cudaEventCreate(&stop_));
    total_ = GpuArena::allocate(sizeof(Fingerprint));
  }

  ~GpuArena() override {
    cudaEventDestroy(stop_);
    cudaEventDestroy(start_);
    cudaStreamDestroy(stream_);
  }

  bf::Stream stream() const override { return stream_; }

  std::string name() const override { return name_; }

  std::shared_ptr<void> allocate(Index bytes) const override {
    void* data = nullptr;
    check(cudaMalloc(&data, bytes));
    return {data, cudaFree};
  }

  void poison(void* data, Index bytes) const override { check(cudaMemsetAsync(data, 0xff, bytes, stream_)); }

  void fill(const Part& part, const Noise& noise) const override {
    queue_fill(packed(part), noise, stream_);
    check(cudaGetLastError());
  }

  Fingerprint fingerprint(const Part& part) const override {
    auto* total = static_cast<Fingerprint*>(total_.get());
    check(cudaMemsetAsync(total, 0, sizeof *total, stream_));
    queue_fingerprint(packed(part), total, stream_);
    check(cudaGetLastError());
    Fingerprint result;
    download(&result, total, sizeof result);
    return result;
  }

  void copy(void* to, const void* from, Index bytes, int /*threads*/) const override {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream_));
  }

  void download(void* to, const void* from, Index bytes) const override {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream_));
    check(cudaStreamSynchronize(stream_));
  }

  double seconds(const std::function<void()>& work) const override {
    check(cudaEventRecord(start_, stream_));
    work();
    check(cudaEventRecord(stop_, stream_));
    check(cudaEventSynchronize(stop_));
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start_, stop_));
    return milliseconds / 1e3;
  }

 private:
  static std::string read_name() {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, 0));
    return static_cast<const char*>(properties.name);
  }

  std::string name_ = read_name();
  cudaStream_t stream_ = nullptr;
  cudaEvent_t start_ = nullptr;
  cudaEvent_t stop_ = nullptr;
  std::shared_ptr<void> total_;
};

}  // namespace

std::unique_ptr<Arena> make_gpu_arena() {
  if (!bf::gpu_available()) throw std::runtime_error("there is no GPU: " + bf::why_no_gpu());
  return std::make_unique<GpuArena>();
}

}  // namespace bench
