#pragma once

#include <optional>
#include <vector>

#include "brickfield/kind.hpp"
#include "support/random.hpp"
#include "support/tiling.hpp"

namespace brickfield::test {

/// An `Fft` as all ranks together describe it.
struct FftCase {
  Tiling input{};
  std::optional<Tiling> output{};
  Type type = c128;
  std::optional<std::vector<int>> axes{};
  std::vector<Kind> kinds{};
  bool in_place = false;
  double forward_scale = 1;
  double backward_scale = 1;
  std::optional<Type> output_type{};
  int arrays = 1;
  bool reproducible = false;
};

/// What the caller fixes in a drawn case.
struct CaseOptions {
  Type type = c128;
  bool in_place = false;
  int ranks = 1;
  std::vector<Device> devices{host};
  bool kinds = false;   ///< Whether to draw a kind for each axis. Otherwise all are `dft`.
  bool planar = false;  ///< Whether each side is planar half of the time. Otherwise neither is.
};

/// A legal case with this input shape. Its output is left to the planner, tiled independently, or matches the input:
/// the same bricks, or rows padded as FFTW's are if an axis is halved. In place, a rank's k-th input and output bricks
/// are on one device.
FftCase draw_case(Random& random, const Indices& shape, const CaseOptions& options);

/// Draws `input` and `output` afresh, as `draw_case` does, for the shape, type, axes, kinds and placement that `fft`
/// has.
void draw_layouts(Random& random, FftCase& fft, const CaseOptions& options);

}  // namespace brickfield::test
