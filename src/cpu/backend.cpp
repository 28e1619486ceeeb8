#include "cpu/backend.hpp"

#include <cstring>

#include "cpu/pointwise_kernel.hpp"
#include "cpu/transform_kernel.hpp"
#include "device/host_memory.hpp"
#include "device/topology.hpp"

namespace brickfield::cpu {
namespace {

class CpuBackend : public Backend {
 public:
  explicit CpuBackend(int threads) : threads_(threads) {}

  Engine engine() const override {
    const Kernels& kernels = kernels_for(simd_, f32);
    return {false, kernels.vector_bytes, kernels.registers, topology().core_cache_bytes, topology().shared_cache_bytes, threads_};
  }

  std::shared_ptr<void> allocate(Index bytes) override { return allocate_pages(bytes); }

  void copy(void* to, const void* from, Index bytes, Stream /*stream*/) override { std::memcpy(to, from, bytes); }

  void drain(Stream /*stream*/) override {}

  Footprint footprint(const Pass& pass) const override {
    if (pass.transforms.empty()) return {multiplier_size(pass) * size_of(complex_of(pass.source.type)), 0};
    return TransformKernel(pass, kernels_for(simd_, pass.source.type), threads_).footprint();
  }

  std::vector<std::unique_ptr<Kernel>> prepare(std::span<const Pass* const> passes) override {
    std::vector<std::unique_ptr<Kernel>> prepared;
    for (const Pass* pass : passes) {
      const Kernels& kernels = kernels_for(simd_, pass->source.type);
      if (pass->transforms.empty()) {
        prepared.push_back(std::make_unique<PointwiseKernel>(*pass, kernels, threads_));
      } else {
        prepared.push_back(std::make_unique<TransformKernel>(*pass, kernels, threads_));
      }
    }
    return prepared;
  }

 private:
  Simd simd_ = chosen_simd();
  int threads_;
};

}  // namespace

std::shared_ptr<Backend> make_backend(int threads) { return std::make_shared<CpuBackend>(threads); }

}  // namespace brickfield::cpu
