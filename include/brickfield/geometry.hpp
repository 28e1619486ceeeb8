#pragma once

#include <limits>
#include <string>

#include "brickfield/error.hpp"
#include "brickfield/type.hpp"

namespace brickfield {

/// Counts along the three axes of a kernel launch, of which `x` is the fastest. `{n}` has one dimension, `{w, h}` two.
struct Dim3 {
  Index x = 1;
  Index y = 1;
  Index z = 1;

  friend constexpr bool operator==(const Dim3&, const Dim3&) = default;
};

/// The blocks of a launch, and the threads of each block.
struct Geometry {
  Dim3 grid{};
  Dim3 block{};

  friend constexpr bool operator==(const Geometry&, const Geometry&) = default;
};

/// The largest launch that a GPU takes. The defaults hold on every supported GPU; `device_info` has a GPU's own.
struct LaunchLimits {
  static constexpr Index unlimited = std::numeric_limits<Index>::max();

  Dim3 grid{2'147'483'647, 65'535, 65'535};
  Dim3 block{1024, 1024, 64};
  Index threads_per_block = 1024;
  /// Of the grid times the block, along any one axis. It is `unlimited` on NVIDIA's GPUs.
  Index threads_per_axis = 4'294'967'295;
};

/// The smallest grid of such blocks that has a thread for each item.
///
///     Geometry launch = cover({width, height}, {16, 16}, device_info(gpu(0)).gpu->limits);
///
/// The result can always be launched: an axis with no items gets one block, whose threads all lie beyond the end.
/// Throws an `Error` if a count of items is negative, or as `check_launch` does.
BRICKFIELD_API Geometry cover(Dim3 items, Dim3 block, const LaunchLimits& limits = {});

/// Throws an `Error` that names the axis and the limit, unless every count is at least 1 and within the limits.
BRICKFIELD_API void check_launch(const Geometry& geometry, const LaunchLimits& limits = {});

/// "1024 x 1024 x 64".
BRICKFIELD_API std::string to_string(Dim3 counts);

}  // namespace brickfield
