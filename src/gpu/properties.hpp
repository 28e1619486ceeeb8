#pragma once

#include "gpu/vendor.hpp"

namespace brickfield::gpu_kernel {

/// What the driver says of a GPU. Opens no context on it.
DeviceInfo describe_gpu(int index);

int attribute_of(int index, vendor::Attribute which);

}  // namespace brickfield::gpu_kernel
