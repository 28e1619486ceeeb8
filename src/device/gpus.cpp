#include "device/gpus.hpp"

#include <fmt/format.h>

#include "device/plugin.hpp"

namespace brickfield {
namespace {

struct Discovery {
  GpuPlatform* platform = nullptr;
  std::string failure;
};

const Discovery& discovery() {
  static const Discovery found = []() -> Discovery {
    std::string reasons;
    for (const char* name : {"cuda", "hip"}) {
      try {
        return {reinterpret_cast<GpuEntry*>(plugin_symbol(name, "brickfield_gpu_platform"))(), {}};
      } catch (const std::exception& error) {
        reasons += (reasons.empty() ? "" : "; ") + std::string(error.what());
      }
    }
    return {nullptr, reasons};
  }();
  return found;
}

}  // namespace

GpuPlatform& gpus() {
  if (!gpu_available()) throw Error("no GPU is available: " + why_no_gpu());
  return *discovery().platform;
}

std::shared_ptr<Backend> gpu_backend(Device device) {
  if (device.index < 0 || device.index >= gpus().count()) {
    throw Error(fmt::format("there is no gpu {}; the GPUs are 0 to {}.", device.index, gpus().count() - 1));
  }
  return gpus().backend(device.index);
}

bool gpu_available() noexcept { return discovery().platform != nullptr; }

std::string why_no_gpu() { return discovery().failure; }

std::vector<Device> devices() {
  std::vector<Device> found{host};
  for (int i = 0; gpu_available() && i < gpus().count(); ++i) found.push_back(gpu(i));
  return found;
}

}  // namespace brickfield
