#pragma once

#include "brickfield/fft.hpp"
#include "harness/peer.hpp"

namespace bench {

/// The case as brickfield describes it. Collective.
bf::Fft fft_of(const Case& job, const Arena& arena);

bf::Options options_of(const Case& job);

/// brickfield's plan for a case, and the buffers that everyone runs on.
struct Ours {
  bf::Plan plan;
  Contender contender;
  Request request;                            ///< What to ask of the peers.
  std::vector<std::shared_ptr<void>> memory;  ///< Owns the buffers that are not an `Array`'s.
};

/// Commits the plan and allocates as `Settings::memory` says. Collective.
Ours prepare_ours(const Case& job, const Arena& arena, const Settings& settings);

/// Commits the cases' plans on all cores and drops them, which leaves their GPU kernels in the cache.
void compile_kernels(const std::vector<Case>& cases, const Arena& arena);

}  // namespace bench
