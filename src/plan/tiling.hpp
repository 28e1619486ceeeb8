#pragma once

#include "plan/pass.hpp"

namespace brickfield {

/// Sets `tile`, `turn` and `streams` of a simplified pass.
void choose_tile(Pass& pass, const Engine& engine);

}  // namespace brickfield
