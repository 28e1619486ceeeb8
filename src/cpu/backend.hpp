#pragma once

#include <memory>

#include "device/backend.hpp"

namespace brickfield::cpu {

/// The host's back end, with the instruction set of `chosen_simd()`.
std::shared_ptr<Backend> make_backend(int threads);

}  // namespace brickfield::cpu
