#pragma once

#include <cstdlib>
#include <string_view>

// Which back end the environment asks for, given that all ranks run on one machine.
namespace brickfield::test {

/// Whether two ranks of a team should reach each other by loads and stores.
inline bool should_be_direct(int a, int b) {
  const char* const transport = std::getenv("BRICKFIELD_TRANSPORT");
  if (transport != nullptr && std::string_view(transport) == "messages") return a == b;
  const char* const node_ranks = std::getenv("BRICKFIELD_NODE_RANKS");
  return node_ranks == nullptr || a / std::atoi(node_ranks) == b / std::atoi(node_ranks);
}

inline bool should_all_be_direct(int ranks) { return should_be_direct(0, ranks - 1); }

}  // namespace brickfield::test
