#pragma once

#include <string>
#include <utility>
#include <vector>

#include "brickfield/team.hpp"

namespace brickfield {

/// Runs `work` through `Team::agree`, and says in an error on which rank it arose.
void on_each_rank(const Team& team, const char* call, const std::function<void()>& work);

/// Throws the same `Error` on every rank unless all give the same text for each named argument. Collective.
void check_same(const Team& team, const char* call, const std::vector<std::pair<const char*, std::string>>& arguments);

}  // namespace brickfield
