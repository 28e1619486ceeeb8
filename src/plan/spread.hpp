#pragma once

#include <vector>

#include "plan/route.hpp"

namespace brickfield {

/// An array cut into a grid of boxes, one for each worker or fewer.
struct Spread {
  std::vector<Share> shares;
  /// An even share over the largest one.
  double balance;
};

/// Cuts only `axes`, which are listed from the slowest, and as few and as slow ones as an even load allows.
Spread spread(const Indices& shape, const std::vector<int>& axes, const std::vector<Worker>& workers);

}  // namespace brickfield
