#include "channel.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace poisson {

double Channel::weight(int axis) const {
  constexpr std::array lengths{6.0, 3.0, 2.0};
  const double per_length = static_cast<double>(cells[axis]) / lengths[axis];
  return per_length * per_length;
}

std::vector<double> Channel::eigenvalues(int axis) const {
  const Index n = cells[axis];
  std::vector<double> values(n);
  for (Index mode = 0; mode < n; ++mode) {
    const Point half_waves{2 * std::min(mode, n - mode), mode, mode + 1};
    const double sine = std::sin(std::numbers::pi * static_cast<double>(half_waves[axis]) / static_cast<double>(2 * n));
    values[mode] = -4 * weight(axis) * sine * sine;
  }
  return values;
}

double Channel::condition_number() const {
  double lowest = 0;
  double highest = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const std::vector<double> values = eigenvalues(axis);
    lowest += *std::min_element(values.begin(), values.end());
    highest += *std::max_element(values.begin(), values.end());
  }
  return lowest / highest;
}

double Channel::solution(Point cell) const {
  auto& [x, y, z] = cell;
  const auto [nx, ny, nz] = cells;
  const double sign = z < 0 || z == nz ? -1 : 1;
  x = (x + nx) % nx;
  y = std::clamp<Index>(y, 0, ny - 1);
  z = std::clamp<Index>(z, 0, nz - 1);

  std::uint64_t bits = 1 + x + nx * (y + ny * z);
  for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 29)) * 0x9e3779b97f4a7c15;
  return sign * static_cast<double>(static_cast<std::int64_t>(bits)) * 0x1p-63;
}

double Channel::source(const Point& cell) const {
  const double centre = solution(cell);
  double sum = 0;
  for (int axis = 0; axis < 3; ++axis) {
    Point below = cell;
    Point above = cell;
    --below[axis];
    ++above[axis];
    sum += weight(axis) * (solution(below) - 2 * centre + solution(above));
  }
  return sum;
}

}  // namespace poisson
