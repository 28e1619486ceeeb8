#pragma once

#include <string>
#include <utility>
#include <vector>

#include "brickfield/team.hpp"

namespace brickfield {

/// Throws the same `Error` on every rank unless all give the same text for each named argument. Collective.
void check_same(const Team& team, const char* call, const std::vector<std::pair<const char*, std::string>>& arguments);

}  // namespace brickfield
