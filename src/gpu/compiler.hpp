#pragma once

#include <string>

namespace brickfield::gpu_kernel {

/// Machine code for an architecture such as "sm_90" or "gfx90a", from the vendor's run-time compiler. Needs no GPU.
/// Throws an `Error` with the compiler's log if it fails.
std::string compile(const std::string& source, const std::string& architecture);

/// Names all that affects the result of `compile`.
std::string cache_key(const std::string& source, const std::string& architecture);

}  // namespace brickfield::gpu_kernel
