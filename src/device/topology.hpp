#pragma once

#include "brickfield/type.hpp"

namespace brickfield {

/// The host's caches.
struct Topology {
  Index core_cache_bytes;
  Index shared_cache_bytes;
  /// Whether all cores reach the whole last-level cache and fetch well by themselves, as Intel's do. Others' are taken
  /// to come in parts of 32 MiB at most, however large a size they report.
  bool has_one_cache;
};

const Topology& topology();

}  // namespace brickfield
