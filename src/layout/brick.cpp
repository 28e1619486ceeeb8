#include "layout/brick.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "layout/box.hpp"
#include "layout/strides.hpp"

namespace brickfield {
namespace {

void check_length(const Indices& values, std::size_t axes, const char* member, const std::string& name) {
  if (values.size() == axes) return;
  throw Error(fmt::format("{} has {} values in {}, {}, but there are {} axes.", name, values.size(), member,
                          to_string(values), axes));
}

void check_axis(const Brick& brick, std::size_t a, const std::string& name) {
  for (const Index value : {brick.lower[a], brick.upper[a], brick.ghosts_lower[a], brick.ghosts_upper[a]}) {
    if (value < -max_elements || value > max_elements) {
      throw Error(fmt::format("{} has the value {} on axis {}; the limit is 2^56.", name, value, a));
    }
  }
  if (brick.lower[a] > brick.upper[a]) {
    throw Error(fmt::format("{} has lower {} above upper {} on axis {}.", name, brick.lower[a], brick.upper[a], a));
  }
  if (brick.ghosts_lower[a] < 0 || brick.ghosts_upper[a] < 0) {
    throw Error(fmt::format("{} has a negative ghost width, {}, on axis {}.", name,
                            std::min(brick.ghosts_lower[a], brick.ghosts_upper[a]), a));
  }
}

Indices stored_extents(const Brick& brick) {
  Indices extents = brick.shape();
  for (std::size_t a = 0; a < extents.size(); ++a) extents[a] += brick.ghosts_lower[a] + brick.ghosts_upper[a];
  return extents;
}

void check_reach(const Brick& brick, const Indices& stored, const std::string& name) {
  double reach = std::abs(static_cast<double>(brick.offset.value_or(0)));
  double count = 1;
  for (std::size_t a = 0; a < stored.size(); ++a) {
    const double extent = std::max(1.0, static_cast<double>(stored[a]));
    count *= extent;
    if (!brick.strides.empty()) reach += extent * std::abs(static_cast<double>(brick.strides[a]));
  }
  if (std::max(reach, count) > static_cast<double>(max_elements)) {
    throw Error(fmt::format("{} spans {:.3g} elements; the limit is 2^56.", name, std::max(reach, count)));
  }
}

/// The distance from the element at `lower` to the lowest (`sign` -1) or the highest (+1) one, ghosts included.
Index farthest(const Brick& brick, int sign) {
  Index distance = 0;
  for (std::size_t a = 0; a < brick.lower.size(); ++a) {
    const Index below = -brick.ghosts_lower[a] * brick.strides[a];
    const Index above = (brick.upper[a] - brick.lower[a] - 1 + brick.ghosts_upper[a]) * brick.strides[a];
    distance += sign < 0 ? std::min(below, above) : std::max(below, above);
  }
  return distance;
}

}  // namespace

Brick completed(Brick brick, std::size_t axes, const std::string& name) {
  if (brick.ghosts_lower.empty()) brick.ghosts_lower.resize(axes);
  if (brick.ghosts_upper.empty()) brick.ghosts_upper.resize(axes);
  check_length(brick.lower, axes, "lower", name);
  check_length(brick.upper, axes, "upper", name);
  check_length(brick.ghosts_lower, axes, "ghosts_lower", name);
  check_length(brick.ghosts_upper, axes, "ghosts_upper", name);
  if (!brick.strides.empty()) check_length(brick.strides, axes, "strides", name);
  for (std::size_t a = 0; a < axes; ++a) check_axis(brick, a, name);
  const Indices stored = stored_extents(brick);
  check_reach(brick, stored, name);
  if (brick.strides.empty()) brick.strides = packed_strides(stored, c_order(axes));
  if (!brick.offset) brick.offset = product(stored) == 0 ? 0 : -farthest(brick, -1);
  return brick;
}

Indices Brick::shape() const {
  check_length(upper, lower.size(), "upper", "Brick: the brick");
  return Box{lower, upper}.extents();
}

Index Brick::size() const {
  if (upper.size() != lower.size()) return product(shape());  // It throws.
  Index size = 1;
  for (std::size_t a = 0; a < lower.size(); ++a) size *= upper[a] - lower[a];
  return size;
}

Index Brick::position(const Indices& index) const {
  if (!offset || strides.size() != lower.size()) {
    return completed(*this, lower.size(), "Brick: the brick").position(index);
  }
  if (index.size() != lower.size()) check_length(index, lower.size(), "the index", "Brick: position");
  Index result = *offset;
  for (std::size_t a = 0; a < lower.size(); ++a) result += (index[a] - lower[a]) * strides[a];
  return result;
}

Index Brick::buffer_size() const {
  // Runs ask this of complete bricks, and must not allocate.
  const auto is_given = [&](const Indices* list) { return list->size() == lower.size(); };
  if (!offset || !std::ranges::all_of(std::array{&upper, &strides, &ghosts_lower, &ghosts_upper}, is_given)) {
    return completed(*this, lower.size(), "Brick: the brick").buffer_size();
  }
  return size() == 0 ? 0 : *offset + farthest(*this, 1) + 1;
}

Index lowest_position(const Brick& brick) { return brick.offset.value_or(0) + farthest(brick, -1); }

}  // namespace brickfield
