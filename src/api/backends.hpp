#pragma once

#include <memory>

#include "device/backend.hpp"

namespace brickfield {

/// The back end for memory on a device. Throws an `Error` if this process lacks the device.
std::shared_ptr<Backend> backend_for(Device device, int threads = 1);

}  // namespace brickfield
