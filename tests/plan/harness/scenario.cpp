#include "plan/harness/scenario.hpp"

#include <sstream>

#include "support/addressing.hpp"
#include "support/text.hpp"

namespace brickfield::test {

std::string text(const Scenario& scenario) {
  std::ostringstream out;
  out << text(scenario.fft) << "\nnodes " << text(scenario.nodes)
      << (scenario.between_arrays ? ", between arrays" : "");
  for (const Engine& engine : {scenario.cpu, scenario.gpu}) {
    out << "\n"
        << (engine.is_gpu ? "GPU" : "CPU") << ": vector_bytes " << engine.vector_bytes << ", registers "
        << engine.registers << ", tile_bytes " << engine.tile_bytes << ", shared_cache_bytes "
        << engine.shared_cache_bytes << ", units " << engine.units;
  }
  return out.str();
}

Tiling grid(const Indices& shape, const Indices& counts, Device device) {
  Tiling tiling{.shape = shape, .origin = Indices(shape.size())};
  for (Index rank = 0; rank < volume(counts); ++rank) {
    Brick brick{.lower = shape, .upper = shape, .device = device};
    Index rest = rank;
    for (std::size_t axis = shape.size(); axis-- > 0; rest /= counts[axis]) {
      const Index share = rest % counts[axis];
      brick.lower[axis] = shape[axis] * share / counts[axis];
      brick.upper[axis] = shape[axis] * (share + 1) / counts[axis];
    }
    tiling.bricks.push_back({brick});
  }
  return tiling;
}

Tiling whole(const Indices& shape, Device device, const Indices& strides) {
  Tiling tiling = grid(shape, Indices(shape.size(), 1), device);
  tiling.bricks[0][0].strides = strides;
  return tiling;
}

std::vector<int> nodes_of(int ranks, int ranks_per_node) {
  std::vector<int> nodes(ranks);
  for (int rank = 0; rank < ranks; ++rank) nodes[rank] = rank / ranks_per_node;
  return nodes;
}

}  // namespace brickfield::test
