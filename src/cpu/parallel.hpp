#pragma once

#include <algorithm>

#include "plan/machine.hpp"

namespace brickfield::cpu {

using Body = void (*)(const void* closure, int thread, Index first, Index last);
void run_threads(int threads, Index count, Body body, const void* closure);

/// Calls `body(thread, first, last)` on up to `threads` threads, with an even share of `count` items for each. The same
/// items go to the same thread each time, so that memory stays with the NUMA node that first touched it.
template <class Closure>
void parallel_for(int threads, Index count, const Closure& body) {
  if (threads == 1) return body(0, 0, count);
  run_threads(
      threads, count,
      [](const void* closure, int thread, Index first, Index last) {
        (*static_cast<const Closure*>(closure))(thread, first, last);
      },
      &body);
}

/// As many of `available` threads as pay for their start on so many items and bytes.
inline int useful_threads(int available, Index items, Index bytes) {
  return static_cast<int>(
      std::clamp<Index>(std::min(items, bytes / (static_cast<Index>(knob("GRAIN", 192)) << 10)), 1, available));
}

/// The threads for a rank that shares its node with `ranks` ranks, itself included.
int default_threads(int ranks);

}  // namespace brickfield::cpu
