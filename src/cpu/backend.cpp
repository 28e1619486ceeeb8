#include "cpu/backend.hpp"

#include <cstring>

#include "cpu/chain_kernel.hpp"
#include "cpu/interleaved_kernel.hpp"
#include "cpu/pointwise_kernel.hpp"
#include "cpu/split_kernel.hpp"
#include "cpu/strip_kernel.hpp"
#include "device/host_memory.hpp"
#include "device/topology.hpp"

namespace brickfield::cpu {
namespace {

class CpuBackend : public Backend {
 public:
  explicit CpuBackend(int threads) : threads_(threads) {}

  Engine engine() const override {
    const Kernels& kernels = kernels_for(simd_, f32);
    const auto& [own, shared, has_one_cache] = topology();
    // Among threads, much of what a pass reads is in another core's cache.
    const Index far = threads_ > 1 ? own / 4 : 6 * own;
    return {.vector_bytes = kernels.vector_bytes,
            .registers = kernels.registers,
            .tile_bytes = own,
            .shared_cache_bytes = std::min(shared, Index{32} << 20),
            .prefetch_bytes = has_one_cache ? std::min(shared * 3 / 8, 20 * own) : far,
            .stream_bytes = has_one_cache ? 2 * shared : shared * 5 / 8 + threads_ * own,
            .units = threads_};
  }

  std::shared_ptr<void> allocate(Index bytes) override { return allocate_pages(bytes); }

  void copy(void* to, const void* from, Index bytes, Stream /*stream*/) override { std::memcpy(to, from, bytes); }

  void drain(Stream /*stream*/) override {}

  Footprint footprint(const Pass& pass) const override {
    if (pass.transforms.empty()) return {multiplier_size(pass) * size_of(complex_of(pass.source.type)), 0};
    return tile_kernel(pass)->footprint();
  }

  std::vector<std::unique_ptr<Kernel>> prepare(std::span<const Pass* const> passes) override {
    std::vector<std::unique_ptr<Kernel>> prepared;
    for (const Pass* pass : passes) {
      if (pass->transforms.empty()) {
        prepared.push_back(std::make_unique<PointwiseKernel>(*pass, kernels_for(simd_, pass->source.type), threads_));
      } else {
        prepared.push_back(tile_kernel(*pass));
      }
    }
    return prepared;
  }

 private:
  std::unique_ptr<TileKernel> tile_kernel(const Pass& pass) const {
    const Kernels& kernels = kernels_for(simd_, pass.source.type);

    if (pass.is_woven()) return std::make_unique<ChainKernel>(pass, kernels, threads_);
    if (pass.method.interleaves) return std::make_unique<InterleavedKernel>(pass, kernels, threads_);
    if (StripKernel::can_run(pass)) return std::make_unique<StripKernel>(pass, kernels, threads_);
    return std::make_unique<SplitKernel>(pass, kernels, threads_);
  }

  Simd simd_ = chosen_simd();
  int threads_;
};

}  // namespace

std::shared_ptr<Backend> make_backend(int threads) { return std::make_shared<CpuBackend>(threads); }

}  // namespace brickfield::cpu
