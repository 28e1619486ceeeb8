#pragma once

#include <algorithm>

#include "plan/pass.hpp"

namespace brickfield {

/// Sets `tile`, `turn` and `streams` of a simplified pass.
void choose_tile(Pass& pass, const Engine& engine);

/// As many of `available` threads as pay for their start on so many items and bytes.
inline int useful_threads(int available, Index items, Index bytes) {
  return static_cast<int>(std::clamp<Index>(std::min(items, bytes / (Index{128} << 10)), 1, available));
}

}  // namespace brickfield
