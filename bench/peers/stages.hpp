#pragma once

#include <vector>

#include "harness/peer.hpp"

namespace bench {

/// A DFT alone, or real kinds alone on real data. Its two buffers may be the same.
struct Stage {
  Case job;
  Both<void*> buffers;
};

/// A plain case on one process, as users of other libraries write it: the DFT out of place, and the real kinds in place
/// on its complex data, taken as pairs of real numbers. Complex-to-real overwrites its source.
std::vector<Stage> stages_of(const Case& job, const Both<void*>& buffers);

/// Makes a planner for any kinds from one that takes only a stage.
Planner in_stages(const Planner& plan_stage);

}  // namespace bench
