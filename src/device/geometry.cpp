#include "brickfield/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace brickfield {
namespace {

constexpr std::array axes{std::pair{'x', &Dim3::x}, std::pair{'y', &Dim3::y}, std::pair{'z', &Dim3::z}};

void check_counts(const char* call, const char* what, Dim3 counts, Dim3 limits) {
  for (const auto& [name, axis] : axes) {
    if (counts.*axis >= 1 && counts.*axis <= limits.*axis) continue;
    throw Error(fmt::format("{}: a {} of {} cannot be launched: {} must be from 1 to {}.", call, what,
                            to_string(counts), name, limits.*axis));
  }
}

// Products are compared through division, which cannot overflow.

void check_block(const char* call, Dim3 block, const LaunchLimits& limits) {
  check_counts(call, "block", block, limits.block);
  if (block.x <= limits.threads_per_block / block.y / block.z) return;
  throw Error(fmt::format("{}: a block of {} cannot be launched: it may have {} threads at most.", call,
                          to_string(block), limits.threads_per_block));
}

void check_grid(const char* call, const Geometry& geometry, const LaunchLimits& limits) {
  check_counts(call, "grid", geometry.grid, limits.grid);
  for (const auto& [name, axis] : axes) {
    if (geometry.grid.*axis <= limits.threads_per_axis / geometry.block.*axis) continue;
    throw Error(fmt::format("{}: a grid of {} with blocks of {} cannot be launched: {} may have {} threads at most.",
                            call, to_string(geometry.grid), to_string(geometry.block), name, limits.threads_per_axis));
  }
}

}  // namespace

Geometry cover(Dim3 items, Dim3 block, const LaunchLimits& limits) {
  check_block("cover", block, limits);
  Geometry geometry{.block = block};
  for (const auto& [name, axis] : axes) {
    const Index count = items.*axis;
    if (count < 0)
      throw Error(fmt::format("cover: {} items are asked for, but {} is negative.", to_string(items), name));
    geometry.grid.*axis = std::max<Index>(count / block.*axis + (count % block.*axis != 0 ? 1 : 0), 1);
  }
  check_grid("cover", geometry, limits);
  return geometry;
}

void check_launch(const Geometry& geometry, const LaunchLimits& limits) {
  check_block("check_launch", geometry.block, limits);
  check_grid("check_launch", geometry, limits);
}

std::string to_string(Dim3 counts) { return fmt::format("{} x {} x {}", counts.x, counts.y, counts.z); }

}  // namespace brickfield
