#pragma once

#include "brickfield/type.hpp"

namespace brickfield {

/// The host's caches.
struct Topology {
  Index core_cache_bytes;
  Index shared_cache_bytes;
};

const Topology& topology();

}  // namespace brickfield
