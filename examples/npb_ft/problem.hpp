#pragma once

#include <complex>
#include <optional>
#include <string_view>
#include <vector>

namespace npb {

using Complex = std::complex<double>;

/// One class of the FT benchmark: its grid, and the answers that a run must give.
struct Problem {
  std::string_view name;
  int nx;
  int ny;
  int nz;
  /// The first spectrum at (x, y, z) = (1, 2, 3), where known. The checksums cannot tell if the signs of the two
  /// transforms are exchanged, and this can.
  std::optional<Complex> mode_123;
  /// One for each iteration.
  std::vector<Complex> checksums;
};

/// Class S, W, A or B.
std::optional<Problem> find_problem(std::string_view name);

}  // namespace npb
