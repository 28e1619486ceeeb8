#include "layout/box.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace brickfield {

Index product(const Indices& extents) {
  return std::accumulate(extents.begin(), extents.end(), Index{1}, std::multiplies<>());
}

Index tile_count(const Indices& extents, const Indices& tile) {
  Index count = 1;
  for (std::size_t a = 0; a < extents.size(); ++a) count *= ceil_div(extents[a], tile[a]);
  return count;
}

Indices Box::extents() const {
  Indices result(lower.size());
  for (int a = 0; a < axes(); ++a) result[a] = extent(a);
  return result;
}

bool Box::empty() const {
  for (int a = 0; a < axes(); ++a) {
    if (upper[a] <= lower[a]) return true;
  }
  return false;
}

Box Box::relative_to(const Indices& origin) const {
  Box result = *this;
  for (int a = 0; a < axes(); ++a) {
    result.lower[a] -= origin[a];
    result.upper[a] -= origin[a];
  }
  return result;
}

Box intersect(const Box& a, const Box& b) {
  Box result = a;
  for (int i = 0; i < a.axes(); ++i) {
    result.lower[i] = std::max(a.lower[i], b.lower[i]);
    result.upper[i] = std::max(result.lower[i], std::min(a.upper[i], b.upper[i]));
  }
  return result;
}

Box enclose(const Box& a, const Box& b) {
  Box result = a;
  for (int i = 0; i < a.axes(); ++i) {
    result.lower[i] = std::min(a.lower[i], b.lower[i]);
    result.upper[i] = std::max(a.upper[i], b.upper[i]);
  }
  return result;
}

std::vector<Box> subtract(const Box& a, const Box& b) {
  if (!overlap(a, b)) return {a};
  std::vector<Box> parts;
  Box rest = a;
  for (int i = 0; i < a.axes(); ++i) {
    if (rest.lower[i] < b.lower[i]) rest.lower[i] = parts.emplace_back(rest).upper[i] = b.lower[i];
    if (rest.upper[i] > b.upper[i]) rest.upper[i] = parts.emplace_back(rest).lower[i] = b.upper[i];
  }
  return parts;
}

Box grid_box(const Indices& extents, const Indices& counts, Index which) {
  Box box = Box::of(extents);
  for (int a = box.axes() - 1; a >= 0; --a) {
    const auto start = [&](Index share) {
      return share * (extents[a] / counts[a]) + std::min(share, extents[a] % counts[a]);
    };
    box.lower[a] = start(which % counts[a]);
    box.upper[a] = start(which % counts[a] + 1);
    which /= counts[a];
  }
  return box;
}

std::string to_string(const Box& box) {
  std::vector<std::string> ranges(box.axes());
  for (int a = 0; a < box.axes(); ++a) ranges[a] = fmt::format("{}:{}", box.lower[a], box.upper[a]);
  return fmt::format("[{}]", fmt::join(ranges, ", "));
}

std::string to_string(const Indices& values) { return fmt::format("({})", fmt::join(values, ", ")); }

}  // namespace brickfield
