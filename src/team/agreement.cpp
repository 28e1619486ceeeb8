#include "team/agreement.hpp"

#include <fmt/format.h>

#include <sstream>

namespace brickfield {

void on_each_rank(const Team& team, const char* call, const std::function<void()>& work) {
  team.agree([&] {
    try {
      work();
    } catch (const Error& error) {
      throw Error(fmt::format("{}: on rank {}, {}", call, team.rank(), error.what()));
    }
  });
}

void check_same(const Team& team, const char* call, const std::vector<std::pair<const char*, std::string>>& arguments) {
  if (team.size() == 1) return;
  std::string own;
  for (const auto& [name, value] : arguments) own += value + '\n';
  const std::vector<std::string> all = team.all_gather_bytes(own);
  for (int rank = 1; rank < team.size(); ++rank) {
    if (all[rank] == all[0]) continue;
    std::istringstream first(all[0]);
    std::istringstream other(all[rank]);
    for (const auto& argument : arguments) {
      std::string expected;
      std::string given;
      std::getline(first, expected);
      std::getline(other, given);
      if (given == expected) continue;
      throw Error(fmt::format("{}: ranks disagree on the {}: rank 0 gives {} and rank {} gives {}.", call,
                              argument.first, expected, rank, given));
    }
  }
}

}  // namespace brickfield
