#include "device/dealing.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace brickfield {
namespace {

/// A rank takes a GPU. Unless it is the new rank, it leaves the one that move `cause` takes.
struct Move {
  int rank;
  int choice;
  int cause;
};

}  // namespace

std::vector<int> deal_gpus(const std::vector<std::vector<std::string>>& seen) {
  std::vector<int> choices(seen.size());
  std::map<std::string, int> loads;
  const auto gpu_of = [&](const Move& move) -> const std::string& { return seen[move.rank][move.choice]; };
  for (int newcomer = 0; newcomer < std::ssize(seen); ++newcomer) {
    // A breadth-first search for the GPUs that can take one more rank, directly or by others making way.
    std::vector<Move> moves;
    std::set<std::string> reached;
    const auto add_moves = [&](int rank, int cause) {
      for (int choice = 0; choice < std::ssize(seen[rank]); ++choice) {
        if (reached.insert(seen[rank][choice]).second) moves.push_back({rank, choice, cause});
      }
    };
    add_moves(newcomer, -1);
    for (int m = 0; m < std::ssize(moves); ++m) {
      for (int rank = 0; rank < newcomer; ++rank) {
        if (seen[rank][choices[rank]] == gpu_of(moves[m])) add_moves(rank, m);
      }
    }

    const auto best = std::ranges::min_element(moves, {}, [&](const Move& move) { return loads[gpu_of(move)]; });
    ++loads[gpu_of(*best)];
    for (auto m = best - moves.begin(); m >= 0; m = moves[m].cause) choices[moves[m].rank] = moves[m].choice;
  }
  return choices;
}

}  // namespace brickfield
