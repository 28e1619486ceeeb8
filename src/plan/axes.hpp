#pragma once

#include <vector>

#include "brickfield/kind.hpp"

namespace brickfield {

/// What an `Fft` does along each axis, sorted by what it means to a route.
struct Axes {
  /// In the order in which they were listed, but with the halved axis last.
  std::vector<int> transformed;
  /// The halved axis, or -1.
  int real = -1;
  /// Those that the output must not cut.
  std::vector<int> whole{};
  /// For each axis of the array.
  std::vector<Kind> kinds{};
  /// Whether a forward transform has to take them from the last to the first, and a backward one the other way.
  bool in_order = false;
};

/// `kinds` has an entry for each axis, except those that splits have added.
inline Kind kind_along(const std::vector<Kind>& kinds, int axis) {
  return axis < std::ssize(kinds) ? kinds[axis] : Kind::dft;
}

}  // namespace brickfield
