#pragma once

#include <complex>

#include "values.hpp"

namespace poisson {

/// Pencils along x, each stored as Fortran's `p(0:nx+1, 0:ny+1, 0:nz+1)` for its own extents. Collective.
bf::Field ghosted_pencils(const Point& cells, const bf::Team& team, bf::Device device);

/// Inverts a channel's Laplacian, which transforms make diagonal or, if z is left out, tridiagonal.
class Solver {
 public:
  /// Collective.
  Solver(const Channel& channel, const bf::Field& field, bool tridiagonal);

  /// Replaces a source by its solution, and leaves the ghost cells alone. Collective.
  void solve(Values<double>& values);

 private:
  void divide_by_eigenvalues();
  void eliminate_along_z();

  Channel channel_;
  bool tridiagonal_;
  std::array<std::vector<double>, 3> eigenvalues_;
  bf::Plan plan_;
  Values<std::complex<double>> spectrum_;
};

}  // namespace poisson
