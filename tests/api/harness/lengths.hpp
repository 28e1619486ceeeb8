#pragma once

#include <vector>

#include "brickfield/brickfield.hpp"
#include "support/random.hpp"

namespace brickfield::test {

/// Lines of one length and kind in one process.
struct Lines {
  Index length = 1;
  Kind kind = Kind::dft;
  /// Judged in this precision and, if that is double, in single too.
  Type type = f64;
  Device device = host;
  /// The lines in a batch. With 0, only the lone line is judged.
  Index batch = 3;
  /// Whether each of `simd_targets()` is judged, or only the best.
  bool each_target = false;
};

/// Judges a lone line, a batch of rows and, in place, a batch of columns, in both directions. One reference line serves
/// for all: a batch holds multiples of it, and backward has to undo it.
bool expect_right(const Lines& lines, Seed seed);

/// A length above `2^octave`, up to twice that.
Index draw_length(Random& random, int octave);

}  // namespace brickfield::test
