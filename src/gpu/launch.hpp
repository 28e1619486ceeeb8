#pragma once

#include "device/backend.hpp"
#include "gpu/driver.hpp"
#include "gpu/words.hpp"

namespace brickfield::gpu_kernel {

/// The entry points of a compiled blueprint.
struct Functions {
  Function pass;
  Function set_addresses;
};

/// A pass on a GPU: its kernel, its constants, and its arguments.
class Launch : public Kernel {
 public:
  Launch(const Pass& pass, const Blueprint& blueprint, Functions functions, const Context& context);

  void run(std::span<char* const> sources, std::span<char* const> targets, char* tiles, Stream stream) override;

 private:
  const Context& context_;
  Functions functions_;
  vendor::Sizes sizes_;
  Words words_;
};

}  // namespace brickfield::gpu_kernel
