#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

#include "layout/box.hpp"
#include "support/random.hpp"

// Boxes as plain lists of their indices.
namespace brickfield::test {

/// In increasing order.
using Points = std::vector<Indices>;

inline Points points_of(const Box& box) {
  Points points{{}};
  for (std::size_t a = 0; a < box.lower.size(); ++a) {
    Points longer;
    for (const Indices& point : points) {
      for (Index i = box.lower[a]; i < box.upper[a]; ++i) longer.emplace_back(point).push_back(i);
    }
    points = std::move(longer);
  }
  return points;
}

/// A point that several boxes hold occurs as often.
inline Points points_of(const std::vector<Box>& boxes) {
  Points points;
  for (const Box& box : boxes) std::ranges::copy(points_of(box), std::back_inserter(points));
  std::ranges::sort(points);
  return points;
}

inline Points common(const Points& a, const Points& b) {
  Points points;
  std::ranges::set_intersection(a, b, std::back_inserter(points));
  return points;
}

/// Starts within `reach` of the origin, has extents up to 5, and is now and then empty.
inline Box draw_box(Random& random, int axes, Index reach) {
  Box box;
  for (int a = 0; a < axes; ++a) {
    box.lower.push_back(random.between(-reach, reach));
    box.upper.push_back(box.lower.back() + (random.one_in(12) ? 0 : random.between(1, 5)));
  }
  return box;
}

}  // namespace brickfield::test
