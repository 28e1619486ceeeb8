#pragma once

#include <future>
#include <map>
#include <mutex>
#include <string>

#include "gpu/launch.hpp"

namespace brickfield::gpu_kernel {

/// The kernels that one GPU has loaded. They stay for later plans, and for graphs that have captured them.
/// Any thread may ask for them.
class Modules {
 public:
  explicit Modules(const Context& context) : context_(context) {}

  /// The `extern "C"` kernel `name` of a source, which is compiled and loaded if it is new.
  Function kernel(const std::string& source, const char* name);

  /// Compiles and loads those that are new, side by side.
  std::vector<Functions> load(const std::vector<Blueprint>& blueprints);

 private:
  Functions load_pass(const std::string& source);
  vendor::Module module_of(const std::string& source);
  vendor::Module load_new(const std::string& source) const;

  const Context& context_;
  std::mutex mutex_;
  std::map<std::string, std::shared_future<vendor::Module>> known_;
};

}  // namespace brickfield::gpu_kernel
