#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "brickfield/type.hpp"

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

/// The processors that this process may run on, as bytes to pass to other ranks.
std::string own_processors();

/// The threads for a rank, given the processors of each rank of its node, itself included.
int default_threads(const std::vector<std::string>& node);

}  // namespace brickfield::cpu
