#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/arena.hpp"
#include "harness/settings.hpp"

namespace bench {

/// What a library is asked to plan. Planning may overwrite the buffers.
struct Request {
  Case job;                ///< A plain one.
  Both<bf::Brick> bricks;  ///< Where the data lies. With slabs, a library may cut and pad in its own way instead.
  Both<void*> buffers;
  Index capacity = 0;               ///< The bytes in each buffer.
  bool may_destroy_source = false;  ///< Granted for complex-to-real, where peers are slow or unable without it.
  bool untimed = false;             ///< Whether the result is only for comparison, so that any plan will do.
};

/// A transform in another process, which has its own copy of the noise, its own buffers and its own clock.
struct Remote {
  Fingerprint fingerprint;                       ///< Of the result.
  std::function<double(Index repeats)> seconds;  ///< Of so many runs.
};

/// A planned transform, bound to its buffers.
struct Contender {
  Both<bf::Brick> bricks;
  Both<void*> buffers;
  std::function<void()> run;
  std::string note{};  ///< Anything that a reader of its time should know.
  std::vector<Both<void*>> further_arrays{};
  std::optional<Remote> remote{};

  Both<void*> buffers_of(int array) const { return array == 0 ? buffers : further_arrays[array - 1]; }

  Part source(const Case& job, int array = 0) const {
    return {job.source(job.grids()), job.source(bricks), job.source(buffers_of(array))};
  }

  Part target(const Case& job, int array = 0) const {
    return {job.target(job.grids()), job.target(bricks), job.target(buffers_of(array))};
  }
};

/// Plans a transform, or throws the reason why it cannot.
using Planner = std::function<Contender(const Request&)>;

inline bool only_dft(const Case& job) { return !job.has_real_kind(); }
inline bool any_kinds(const Case& /*job*/) { return true; }

/// A loaded peer library.
struct Peer {
  std::string version;  ///< With its instruction set.
  Planner plan;
  bool (*takes)(const Case&) = only_dft;  ///< Which plain cases it has the kinds for.
};

/// A peer that a program knows.
struct PeerSource {
  std::string name;
  Peer (*load)(const Settings&, const Arena&);  ///< Throws the reason if the peer is missing.
};

}  // namespace bench
