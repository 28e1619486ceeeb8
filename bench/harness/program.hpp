#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "harness/peer.hpp"

namespace bench {

/// What sets one benchmark executable apart from the others.
struct Program {
  Scope scope;
  std::function<std::unique_ptr<Arena>()> make_arena;
  std::vector<PeerSource> peers;  ///< The first one checks our results when none is timed.

  /// The exit status after an error that only this process may have met.
  static constexpr int stopped = 2;

  /// Does what the command line asks. Returns the exit status, which is 1 if any of our results was wrong.
  int run(int argc, char** argv) const;
};

}  // namespace bench
