#pragma once

#include "harness/peer.hpp"

namespace bench {

/// A run of planes along one axis.
struct Planes {
  Index start = 0;
  Index count = 0;
};

/// Slabs as FFTW stores them, with real rows padded to the length of the spectrum's. The signal is cut along the
/// first axis. So is the spectrum, unless the case is transposed: then it is cut along the second, stored slowest.
Both<bf::Brick> peer_slabs(const Case& job, Planes signal, Planes spectrum);

/// Throws on all ranks unless the request's buffers hold this many complex elements on each.
void require_room(const Request& request, Index elements);

/// Extends a library that knows only slabs to bricks, as its users do: messages from the bricks to slabs, the
/// transform, and messages from the slabs to the bricks. The library may overwrite its slabs, whose layout is
/// `through`.
Planner also_on_bricks(const Planner& on_slabs, Layout through, const Arena& arena);

}  // namespace bench
