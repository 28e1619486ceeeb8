#pragma once

#include <vector>

#include "plan/recipe.hpp"

namespace brickfield {

/// An axis to transform.
struct Line {
  /// Complex points; for a real axis its `packed_length`, and for a real kind those of its `Scheme`.
  Index length;
  bool is_real;
  bool is_fastest;
  /// Whether a real line is read as half as many complex points.
  bool is_packed = false;
  /// The points of a line of a real kind; 0 for a DFT.
  Index woven = 0;
};

/// One factor of a line, and how it is transformed. A line's factors come in order, the highest digit first.
struct Digit {
  int line;
  Recipe recipe;
};

/// The digits that one pass transforms, and how.
struct Group {
  std::vector<Digit> digits;
  Method method{};
  /// The digit to begin with. A cluster needs one that runs across the rows.
  int first = 0;
};

struct Grouping {
  std::vector<Group> passes;
  /// Modelled; infinite if the lines cannot be grouped.
  double time = 0;
};

/// Deals lines, in the order given, to the passes that take the least time over `elements` elements of `type`. With
/// `may_split`, a pass may take a factor of its last line and leave the rest to the next.
Grouping group_lines(const std::vector<Line>& lines, Index elements, Type type, const Engine& engine, bool may_split);

}  // namespace brickfield
