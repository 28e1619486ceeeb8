#pragma once

#include <optional>
#include <vector>

#include "brickfield/type.hpp"

namespace brickfield {

/// The axes 0 to `count - 1`: the memory order of a C array.
std::vector<int> c_order(std::size_t count);

/// The axes from the largest stride to the smallest. Axes of extent 1 say nothing of the order and come first.
std::vector<int> memory_order(const Indices& extents, const Indices& strides);

/// Strides without gaps, for axes in `order`, slowest first, and elements that are `unit` apart.
Indices packed_strides(const Indices& extents, const std::vector<int>& order, Index unit = 1);

/// Looks for two elements at one address, and returns the difference of their indices. Strides so tangled that a
/// million steps of search do not settle the question give a difference of zeros.
std::optional<Indices> find_alias(const Indices& extents, const Indices& strides);

}  // namespace brickfield
