#pragma once

#include <array>
#include <brickfield/type.hpp>
#include <vector>

namespace poisson {

using brickfield::Index;

/// The indices of a cell or a mode along x, y and z.
using Point = std::array<Index, 3>;

/// The 7-point Laplacian on the cell centres of a 6 x 3 x 2 box. Along x it is periodic, on the walls of y the
/// derivative is zero (Neumann), and on those of z the value is (Dirichlet).
struct Channel {
  Point cells;

  /// One over the squared width of a cell: the weight of a neighbour along this axis.
  double weight(int axis) const;

  /// The eigenvalues of the second difference along an axis. Its eigenvectors are Fourier modes along x, and those
  /// of the type II cosine transform along y and sine transform along z, in the order that the transforms give.
  std::vector<double> eigenvalues(int axis) const;

  /// The largest eigenvalue of the Laplacian over the smallest, in magnitude.
  double condition_number() const;

  /// A pseudo-random field, which holds every mode. One cell beyond the box it obeys the boundary conditions.
  double solution(Point cell) const;

  /// The Laplacian of `solution`.
  double source(const Point& cell) const;
};

}  // namespace poisson
