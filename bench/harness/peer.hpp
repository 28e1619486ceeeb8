#pragma once

#include <functional>
#include <string>

#include "harness/arena.hpp"
#include "harness/settings.hpp"

namespace bench {

/// What a library is asked to plan. Planning may overwrite the buffers.
struct Request {
  Case job;
  Both<bf::Brick> bricks;  ///< Where the data lies. With slabs, a library may cut and pad in its own way instead.
  Both<void*> buffers;
  Index capacity = 0;               ///< The bytes in each buffer.
  bool may_destroy_source = false;  ///< Granted for complex-to-real, where peers are slow or unable without it.
  bool untimed = false;             ///< Whether the result is only for comparison, so that any plan will do.
};

/// A planned transform, bound to its buffers.
struct Contender {
  Both<bf::Brick> bricks;
  Both<void*> buffers;
  std::function<void()> run;
  std::string note{};  ///< Anything that a reader of its time should know.

  Part source(const Case& job) const { return {job.source(job.grids()), job.source(bricks), job.source(buffers)}; }
  Part target(const Case& job) const { return {job.target(job.grids()), job.target(bricks), job.target(buffers)}; }
};

/// Plans a transform, or throws the reason why it cannot.
using Planner = std::function<Contender(const Request&)>;

/// A loaded peer library.
struct Peer {
  std::string version;  ///< With its instruction set.
  Planner plan;
};

/// A peer that a program knows.
struct PeerSource {
  std::string name;
  Peer (*load)(const Settings&, const Arena&);  ///< Throws the reason if the peer is missing.
};

}  // namespace bench
