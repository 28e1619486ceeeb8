#include "brickfield/device.hpp"

#include <fmt/format.h>

namespace brickfield {

std::string to_string(Device device) {
  if (device.is_gpu()) return "gpu " + std::to_string(device.index);
  return device.kind == Device::Kind::pinned ? "pinned" : "host";
}

}  // namespace brickfield
