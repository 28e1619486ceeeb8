#pragma once

#include <cstdint>

#include "harness/case.hpp"

namespace bench {

/// Which lengths a drawn axis may have.
enum class Factors {
  small,  ///< None above 13.
  large,  ///< One above 13.
  prime,
};

/// A family of shapes.
struct Family {
  int axes;
  Index least_points;
  Index most_points;
  const char* suffix = "";  ///< The rest of the case's text.
  Factors factors = Factors::small;
};

/// A member of the family that is not all powers of two. The same seed gives the same shape.
Indices draw_shape(const Family& family, std::uint64_t seed);

}  // namespace bench
