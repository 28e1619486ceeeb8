#include "api/backends.hpp"

#include "cpu/backend.hpp"
#include "device/gpus.hpp"

namespace brickfield {

std::shared_ptr<Backend> backend_for(Device device, int threads) {
  return device.is_gpu() ? gpu_backend(device) : cpu::make_backend(threads);
}

}  // namespace brickfield
