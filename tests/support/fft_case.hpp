#pragma once

#include <optional>
#include <vector>

#include "support/random.hpp"
#include "support/tiling.hpp"

namespace brickfield::test {

/// An `Fft` as all ranks together describe it.
struct FftCase {
  Tiling input{};
  std::optional<Tiling> output{};
  Type type = c128;
  std::optional<std::vector<int>> axes{};
  bool in_place = false;
  double forward_scale = 1;
  double backward_scale = 1;
};

/// What the caller fixes in a drawn case.
struct CaseOptions {
  Type type = c128;
  bool in_place = false;
  int ranks = 1;
  std::vector<Device> devices{host};
};

/// A legal case with this input shape. Its output is left to the planner, tiled independently, or matches the input:
/// the same bricks if complex, and rows padded as FFTW's are if real. In place, a rank's k-th input and output bricks
/// are on one device.
FftCase draw_case(Random& random, const Indices& shape, const CaseOptions& options);

}  // namespace brickfield::test
