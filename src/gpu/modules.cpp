#include "gpu/modules.hpp"

#include <atomic>
#include <thread>

#include "gpu/compiler.hpp"
#include "gpu/disk_cache.hpp"

namespace brickfield::gpu_kernel {

vendor::Module Modules::load_new(const std::string& source) const {
  const std::string code =
      cached_on_disk(cache_key(source, context_.architecture), [&] { return compile(source, context_.architecture); });
  const Context::Scope scope(context_);
  vendor::Module module = nullptr;
  check(vendor::load_module(&module, code.data()), "loading a kernel");
  return module;
}

vendor::Module Modules::module_of(const std::string& source) {
  std::unique_lock lock(mutex_);
  // The first thread to ask for the result does the work, and the others wait for it.
  const auto [entry, is_new] = known_.try_emplace(source);
  if (is_new) entry->second = std::async(std::launch::deferred, [this, source] { return load_new(source); });
  const std::shared_future<vendor::Module> result = entry->second;
  lock.unlock();
  try {
    return result.get();
  } catch (const std::exception&) {
    lock.lock();
    if (is_new) known_.erase(source);  // A later plan may have better luck.
    throw;
  }
}

Function Modules::kernel(const std::string& source, const char* name) {
  vendor::Module module = module_of(source);
  const Context::Scope scope(context_);
  Function function = nullptr;
  check(vendor::get_function(&function, module, name), "loading a kernel");
  return function;
}

Functions Modules::load_pass(const std::string& source) {
  const Functions functions{kernel(source, "pass"), kernel(source, "set_addresses")};
  const Context::Scope scope(context_);
  check(vendor::allow_shared_bytes(functions.pass, static_cast<int>(context_.engine.tile_bytes)), "loading a kernel");
  return functions;
}

std::vector<Functions> Modules::load(const std::vector<Blueprint>& blueprints) {
  std::vector<std::string> sources;
  sources.reserve(blueprints.size());
  for (const Blueprint& blueprint : blueprints) sources.push_back(source_of(blueprint));
  std::vector<Functions> functions(sources.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < sources.size(); i = next++) functions[i] = load_pass(sources[i]);
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>(sources.size(), std::thread::hardware_concurrency())) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& helper : helpers) helper.get();
  return functions;
}

}  // namespace brickfield::gpu_kernel
