#include "gpu/launch.hpp"

#include <algorithm>
#include <array>

namespace brickfield::gpu_kernel {

Launch::Launch(const Pass& pass, const Blueprint& blueprint, Functions functions, const Context& context)
    : context_(context),
      functions_(functions),
      sizes_(context.sizes({{blueprint.blocks}, {blueprint.shape.threads}}, blueprint.shared_bytes,
                           blueprint.shape.cluster)),
      words_(pass, blueprint, [&](Index bytes, const void* contents) { return context.allocate(bytes, contents); }) {}

void Launch::run(std::span<char* const> sources, std::span<char* const> targets, char* /*tiles*/, Stream stream) {
  const Context::Scope scope(context_);
  void* arguments = words_.bind(sources, targets, [this, stream](Index* piece, std::span<char* const> buffers) {
    int count = static_cast<int>(buffers.size());
    std::array<char*, addresses_per_launch> addresses{};
    std::ranges::copy(buffers, addresses.begin());
    std::array<void*, 3> own{&piece, &count, &addresses};
    context_.launch(functions_.set_addresses, {}, own.data(), stream);
  });
  check(vendor::launch(functions_.pass, sizes_, &arguments, stream), "launching a pass");
}

}  // namespace brickfield::gpu_kernel
