#pragma once

#include "plan/lowering.hpp"

namespace brickfield {

/// Like `lower`, for ranks that all reach each other's source and target: each stage works on them where they lie, so
/// nothing is packed, sent or fetched. Returns false, and appends nothing, if the journey cannot go that way. All ranks
/// get the same answer. `gpus_share` says whether GPUs can map each other's memory.
bool lower_directly(const Journey& journey, const Machine& machine, bool gpus_share, Schedule& schedule);

}  // namespace brickfield
