#pragma once

#include "brickfield/type.hpp"

namespace brickfield {

/// The host's processors and caches.
struct Topology {
  int cores;
  Index core_cache_bytes;
  Index shared_cache_bytes;
};

const Topology& topology();

}  // namespace brickfield
