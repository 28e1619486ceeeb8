#pragma once

#include <string>
#include <vector>

#include "harness/peer.hpp"
#include "harness/result.hpp"

namespace bench {

/// A peer that takes part.
struct Rival {
  std::string name;
  Peer peer;
  bool timed = true;  ///< Otherwise it only checks our result.
};

/// Plans one case in every library, compares the results with the first rival's, and times those that agree.
/// Rivals that lack its kinds sit out. A case that is not plain is compared with one rival's plain one, untimed.
/// Collective.
Result hold_contest(const Case& job, const Arena& arena, const std::vector<Rival>& rivals, const Settings& settings);

}  // namespace bench
