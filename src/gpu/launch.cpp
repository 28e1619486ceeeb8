#include "gpu/launch.hpp"

#include <algorithm>
#include <array>

namespace brickfield::gpu_kernel {

Launch::Launch(const Pass& pass, const Blueprint& blueprint, Functions functions, const Context& context)
    : context_(context),
      functions_(functions),
      blocks_(static_cast<unsigned>(blueprint.blocks)),
      cluster_(blueprint.shape.cluster),
      threads_(blueprint.shape.threads),
      shared_bytes_(static_cast<unsigned>(blueprint.shared_bytes)),
      words_(pass, blueprint, [&](Index bytes, const void* contents) { return context.allocate(bytes, contents); }) {}

void Launch::run(std::span<char* const> sources, std::span<char* const> targets, char* /*tiles*/, Stream stream) {
  const Context::Scope scope(context_);
  auto* const queue = static_cast<CUstream>(stream);
  void* arguments = words_.bind(sources, targets, [this, queue](Index* piece, std::span<char* const> buffers) {
    int count = static_cast<int>(buffers.size());
    std::array<char*, addresses_per_launch> addresses{};
    std::ranges::copy(buffers, addresses.begin());
    std::array<void*, 3> own{&piece, &count, &addresses};
    check(cuLaunchKernel(functions_.set_addresses, 1, 1, 1, 1, 1, 1, 0, queue, own.data(), nullptr),
          "launching a pass");
  });
  CUlaunchAttribute cluster{};
  cluster.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
  cluster.value.clusterDim = {cluster_, 1, 1};
  const CUlaunchConfig launch{blocks_, 1, 1, threads_, 1, 1, shared_bytes_, queue, &cluster, cluster_ > 1 ? 1U : 0U};
  check(cuLaunchKernelEx(&launch, functions_.pass, &arguments, nullptr), "launching a pass");
}

}  // namespace brickfield::gpu_kernel
