#include "support/text.hpp"

#include <sstream>

namespace brickfield::test {

std::string text(const Indices& indices) {
  std::ostringstream out;
  out << '{';
  for (std::size_t axis = 0; axis < indices.size(); ++axis) out << (axis == 0 ? "" : ", ") << indices[axis];
  out << '}';
  return out.str();
}

std::string text(const std::vector<int>& axes) { return text(Indices(axes.begin(), axes.end())); }

std::string text(const std::vector<Kind>& kinds) {
  std::string names;
  for (const Kind kind : kinds) names += std::string(names.empty() ? "" : ", ") + name_of(kind);
  return '{' + names + '}';
}

std::string text(const Brick& brick) {
  std::ostringstream out;
  out << "{.lower = " << text(brick.lower) << ", .upper = " << text(brick.upper);
  if (!brick.strides.empty()) out << ", .strides = " << text(brick.strides);
  if (brick.offset) out << ", .offset = " << *brick.offset;
  if (!brick.ghosts_lower.empty()) out << ", .ghosts_lower = " << text(brick.ghosts_lower);
  if (!brick.ghosts_upper.empty()) out << ", .ghosts_upper = " << text(brick.ghosts_upper);
  if (brick.device == pinned) out << ", .device = pinned";
  if (brick.device.is_gpu()) out << ", .device = gpu(" << brick.device.index << ')';
  out << '}';
  return out.str();
}

std::string text(const Tiling& tiling) {
  std::ostringstream out;
  out << "shape " << text(tiling.shape) << ", origin " << text(tiling.origin) << (tiling.replicas ? ", replicas" : "")
      << (tiling.planar ? ", planar" : "");
  for (std::size_t rank = 0; rank < tiling.bricks.size(); ++rank) {
    if (tiling.bricks[rank].empty()) out << "\n  rank " << rank << ": no bricks";
    for (const Brick& brick : tiling.bricks[rank]) out << "\n  rank " << rank << ": " << text(brick);
  }
  return out.str();
}

std::string text(const FftCase& fft) {
  std::ostringstream out;
  out << name_of(fft.type);
  if (fft.output_type) out << " to " << name_of(*fft.output_type);
  out << ", axes " << (fft.axes ? text(*fft.axes) : "all");
  if (!fft.kinds.empty()) out << ", kinds " << text(fft.kinds);
  if (fft.arrays != 1) out << ", " << fft.arrays << " arrays";
  out << (fft.reproducible ? ", reproducible" : "") << (fft.in_place ? ", in place" : ", out of place") << ", scales "
      << fft.forward_scale << " and " << fft.backward_scale << "\ninput: " << text(fft.input)
      << "\noutput: " << (fft.output ? text(*fft.output) : "chosen by the planner");
  return out.str();
}

}  // namespace brickfield::test
