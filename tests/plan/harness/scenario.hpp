#pragma once

#include <string>
#include <vector>

#include "plan/machine.hpp"
#include "support/fft_case.hpp"

namespace brickfield::test {

inline constexpr Index kib = 1024;

inline constexpr Engine typical_cpu{.vector_bytes = 32, .tile_bytes = 1024 * kib, .units = 8};

constexpr Engine gpu_with(Index shared_memory_bytes, int largest_cluster = 1) {
  return {.is_gpu = true, .tile_bytes = shared_memory_bytes, .units = 108, .largest_cluster = largest_cluster};
}

/// A transform and the machine that it is planned for.
struct Scenario {
  FftCase fft{};
  /// For each rank, its node.
  std::vector<int> nodes{0};
  Engine cpu = typical_cpu;
  Engine gpu = gpu_with(227 * kib, 8);
  /// Whether the ranks of a node reach each other's sources and targets.
  bool between_arrays = false;
};

std::string text(const Scenario& scenario);

/// Packed bricks, one for each rank, with `counts[a]` nearly equal shares along axis `a` and ranks in C order.
Tiling grid(const Indices& shape, const Indices& counts, Device device = host);

/// One brick on one rank. Without strides it is packed.
Tiling whole(const Indices& shape, Device device = host, const Indices& strides = {});

/// Consecutive ranks share a node.
std::vector<int> nodes_of(int ranks, int ranks_per_node);

}  // namespace brickfield::test
