#pragma once

#include <memory>

#include "harness/arena.hpp"

namespace bench {

/// The first GPU, with a stream of its own. Its parts must be whole, packed arrays.
std::unique_ptr<Arena> make_gpu_arena();

}  // namespace bench
