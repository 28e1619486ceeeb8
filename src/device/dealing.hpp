#pragma once

#include <string>
#include <vector>

namespace brickfield {

/// Gives each rank one of the GPUs that it sees, as a position in its own list, so that their loads are as even as they
/// can be. Equal names are one GPU, and no list is empty. Ranks that all see the same list take it in turn.
std::vector<int> deal_gpus(const std::vector<std::vector<std::string>>& seen);

}  // namespace brickfield
