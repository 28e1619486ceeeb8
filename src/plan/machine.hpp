#pragma once

#include <map>
#include <vector>

#include "brickfield/device.hpp"
#include "brickfield/type.hpp"

namespace brickfield {

/// A way in which an engine can run a pass.
struct Method {
  /// CPU: whether a vector holds whole complex numbers, as they lie in memory, and not one part of each.
  bool interleaves = false;
  /// GPU: the blocks that share a tile. The pass's first radix is a multiple of it.
  int cluster = 1;
};

/// What the planner knows of something that runs passes: the CPU's cores or one GPU.
struct Engine {
  bool is_gpu = false;
  /// CPU: the bytes in a SIMD vector, or 0 if it holds a single number.
  Index vector_bytes = 0;
  /// CPU: the vector registers.
  int registers = 16;
  /// Where a tile lies. CPU: a core's second-level cache. GPU: the most shared memory that a block can have.
  Index tile_bytes = Index{1} << 20;
  /// The last-level cache.
  Index shared_cache_bytes = Index{32} << 20;
  /// CPU: the sizes of an array above which it pays to prefetch it, and to store it past the caches.
  Index prefetch_bytes = Index{6} << 20;
  Index stream_bytes = Index{20} << 20;
  /// The threads that a plan uses, or the GPU's multiprocessors.
  int units = 1;
  /// GPU: the most blocks that can reach each other's shared memory.
  int largest_cluster = 1;
  Method method{};
  bool has_doubles = true;
  /// Whether to keep to steps whose bits depend only on the length of a line.
  bool reproducible = false;

  Engine with(Method other) const {
    Engine engine = *this;
    engine.method = other;
    return engine;
  }

  /// CPU: the vectors of complex numbers that the registers hold.
  int complex_registers() const { return method.interleaves ? registers : registers / 2; }

  /// The lines that one instruction works on.
  Index lanes(Type type) const {
    return vector_bytes == 0 ? 1 : vector_bytes / size_of(method.interleaves ? complex_of(type) : real_of(type));
  }
};

/// The machine as one rank sees it.
struct Machine {
  int rank = 0;
  /// For each rank, its node. Ranks of one node store into each other's inboxes; others send messages.
  std::vector<int> nodes{0};
  /// This rank's engines: `host`, and each GPU that it uses.
  std::map<Device, Engine> engines{{host, Engine{}}};
};

}  // namespace brickfield
