#pragma once

#include <string>

namespace brickfield::gpu_kernel {

/// Machine code for compute capability `architecture`, such as 90, from NVRTC. Needs no GPU. Throws an `Error` with the
/// compiler's log if it fails.
std::string compile(const std::string& source, int architecture);

/// Names all that affects the result of `compile`.
std::string cache_key(const std::string& source, int architecture);

}  // namespace brickfield::gpu_kernel
