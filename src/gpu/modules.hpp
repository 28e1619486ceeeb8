#pragma once

#include <future>
#include <map>
#include <mutex>
#include <string>

#include "gpu/launch.hpp"

namespace brickfield::gpu_kernel {

/// The kernels that one GPU has loaded. They stay for later plans, and for graphs that have captured them.
class Modules {
 public:
  explicit Modules(const Context& context) : context_(context) {}

  /// Compiles and loads those that are new, side by side. Any thread may call it.
  std::vector<Functions> load(const std::vector<Blueprint>& blueprints);

 private:
  Functions load(const std::string& source);
  Functions load_new(const std::string& source) const;

  const Context& context_;
  std::mutex mutex_;
  std::map<std::string, std::shared_future<Functions>> known_;
};

}  // namespace brickfield::gpu_kernel
