#include "api/backends.hpp"

#include <fmt/format.h>

#include "cpu/backend.hpp"
#include "device/gpus.hpp"

namespace brickfield {

std::shared_ptr<Backend> backend_for(Device device, int threads) {
  if (!device.is_gpu()) return cpu::make_backend(threads);
  if (device.index < 0 || device.index >= gpus().count()) {
    throw Error(fmt::format("a brick is on gpu {}, but the GPUs are 0 to {}.", device.index, gpus().count() - 1));
  }
  return gpus().backend(device.index);
}

}  // namespace brickfield
