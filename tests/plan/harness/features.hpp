#pragma once

#include <set>
#include <string>

#include "plan/pass.hpp"

namespace brickfield::test {

using Features = std::set<std::string>;

/// Names what is notable about a pass of this rank, so that a test can tell whether its cases reach what it is for.
Features features_of(const Pass& pass, int rank);

}  // namespace brickfield::test
