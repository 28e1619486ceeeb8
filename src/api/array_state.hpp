#pragma once

#include "brickfield/array.hpp"
#include "team/segment.hpp"

namespace brickfield {

struct [[gnu::visibility("hidden")]] Array::State {
  /// The first holds each rank's bricks on the host, and segment `i` those on its `i`-th GPU.
  std::vector<std::shared_ptr<const Segment>> segments;
  std::vector<int> nodes;
  /// For each rank of this node, what `buffers()` gives there, as this process reaches them; null where it does not.
  std::vector<std::vector<void*>> buffers;
};

/// Lets the GPUs reach this rank's part of a host segment, if asked to and there are any. Collective.
void pin_if(bool wanted, const Team& team, Segment& segment, const char* call);

}  // namespace brickfield
