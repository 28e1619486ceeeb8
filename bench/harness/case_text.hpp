#pragma once

#include <string_view>
#include <vector>

#include "harness/case.hpp"

namespace bench {

/// Reads a shape and words such as `4096x1024:c64:axes=1`, `256^3:bricks` or `64x48:kinds=dct2,dft:planar`.
/// Leaving out the type, or the layout of a distributed case, gives one case for each usual one.
std::vector<Case> parse_cases(std::string_view text, bool distributed);

}  // namespace bench
