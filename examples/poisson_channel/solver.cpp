#include "solver.hpp"

namespace poisson {

bf::Field ghosted_pencils(const Point& cells, const bf::Team& team, bf::Device device) {
  const bf::Indices shape(cells.begin(), cells.end());
  const bf::Brick box = bf::Field::pencils(shape, team, {1, 2}).bricks()[0];
  const bf::Indices own = box.shape();
  const bf::Brick brick{.lower = box.lower,
                        .upper = box.upper,
                        .strides = {1, own[0] + 2, (own[0] + 2) * (own[1] + 2)},
                        .ghosts_lower = {1, 1, 1},
                        .ghosts_upper = {1, 1, 1},
                        .device = device};
  return {shape, {brick}, team};
}

// The only `dft` axis, x, is halved. The plan chooses how to cut the spectrum, but does not cut an axis that is
// `whole`.
Solver::Solver(const Channel& channel, const bf::Field& field, bool tridiagonal)
    : channel_(channel),
      tridiagonal_(tridiagonal),
      eigenvalues_{channel.eigenvalues(0), channel.eigenvalues(1), channel.eigenvalues(2)},
      plan_(bf::Fft{.input = field,
                    .type = bf::f64,
                    .kinds = {bf::Kind::dft, bf::Kind::dct2, tridiagonal ? bf::Kind::whole : bf::Kind::dst2}}
                .commit()),
      spectrum_(plan_.output(), bf::c128) {}

void Solver::solve(Values<double>& values) {
  values.upload();
  plan_.forward(values.buffer(), spectrum_.buffer());
  spectrum_.download();
  if (tridiagonal_) {
    eliminate_along_z();
  } else {
    divide_by_eigenvalues();
  }
  spectrum_.upload();
  plan_.backward(spectrum_.buffer(), values.buffer());
  values.download();
}

/// None is zero, thanks to the Dirichlet walls.
void Solver::divide_by_eigenvalues() {
  const double round_trip = plan_.normalisation();
  spectrum_.for_each([&](const Point& mode, std::complex<double>& value) {
    value /= round_trip * (eigenvalues_[0][mode[0]] + eigenvalues_[1][mode[1]] + eigenvalues_[2][mode[2]]);
  });
}

/// Thomas's algorithm on each line. It needs no pivoting, as the diagonal dominates, and would suit uneven cells too.
void Solver::eliminate_along_z() {
  const bf::Brick& brick = spectrum_.brick();
  if (brick.size() == 0) return;
  const Index nz = channel_.cells[2];
  const double weight = channel_.weight(2);
  const double round_trip = plan_.normalisation();
  std::vector<double> above(nz);  // What elimination leaves above a diagonal of ones.

  for (Index y = brick.lower[1]; y < brick.upper[1]; ++y) {
    for (Index x = brick.lower[0]; x < brick.upper[0]; ++x) {
      const auto line = [&](Index z) -> std::complex<double>& { return spectrum_[{x, y, z}]; };
      for (Index z = 0; z < nz; ++z) {
        // Beyond a wall lies minus the value inside it.
        const int walls = (z == 0 ? 1 : 0) + (z == nz - 1 ? 1 : 0);
        double pivot = eigenvalues_[0][x] + eigenvalues_[1][y] - (2 + walls) * weight;
        line(z) /= round_trip;
        if (z > 0) {
          pivot -= weight * above[z - 1];
          line(z) -= weight * line(z - 1);
        }
        above[z] = weight / pivot;
        line(z) /= pivot;
      }
      for (Index z = nz - 2; z >= 0; --z) line(z) -= above[z] * line(z + 1);
    }
  }
}

}  // namespace poisson
