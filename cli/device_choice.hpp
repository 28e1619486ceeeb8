#pragma once

#include "brickfield/device.hpp"
#include "brickfield/team.hpp"

namespace brickfield::cli {

/// This rank's GPU: ranks take those that they can see in turn. Collective. Throws if any rank sees none.
Device choose_gpu(const Team& team);

}  // namespace brickfield::cli
