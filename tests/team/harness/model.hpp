#pragma once

#include <vector>

#include "brickfield/team.hpp"
#include "support/random.hpp"

namespace brickfield::test {

/// Splits a team that is no split itself again and again in drawn ways, and expects every team, and every translation
/// between two, to agree with a list of its members' ranks in the world. Collective over `root`.
void expect_splits_to_match_lists(const Team& root, const std::vector<int>& members, Seed seed);

}  // namespace brickfield::test
