// Transforms a real grid that is spread over all processes, and checks the spectrum against the exact one.
//
//     mpirun -n 2 brickfield_demo
#include <brickfield/brickfield.hpp>
#include <cmath>
#include <complex>
#include <iostream>
#include <numbers>
#include <numeric>
#include <vector>

namespace bf = brickfield;

namespace {

constexpr bf::Index nx = 96;
constexpr bf::Index ny = 80;
constexpr bf::Index nz = 72;
constexpr bf::Index points = nx * ny * nz;

/// A plane wave with wave numbers (3, 5, 7).
double wave(const bf::Indices& i) {
  const bf::Index phase = (3 * i[0] * ny * nz + 5 * i[1] * nx * nz + 7 * i[2] * nx * ny) % points;
  return 2 * std::sin(2 * std::numbers::pi * static_cast<double>(phase) / points);
}

/// Its Fourier coefficients. A real transform leaves out the conjugate one at (-3, -5, -7).
std::complex<double> coefficient(const bf::Indices& k) {
  return k[0] == 3 && k[1] == 5 && k[2] == 7 ? std::complex<double>(0, -1) : 0;
}

/// Calls `visit(index, element)` for each element that this process holds.
template <class Element, class Visit>
void for_each(bf::Array& array, const Visit& visit) {
  for (std::size_t b = 0; b < array.field().bricks().size(); ++b) {
    const bf::Brick& brick = array.field().bricks()[b];
    auto* buffer = static_cast<Element*>(array.data(b));
    bf::Indices i(3);
    for (i[0] = brick.lower[0]; i[0] < brick.upper[0]; ++i[0]) {
      for (i[1] = brick.lower[1]; i[1] < brick.upper[1]; ++i[1]) {
        for (i[2] = brick.lower[2]; i[2] < brick.upper[2]; ++i[2]) visit(i, buffer[brick.position(i)]);
      }
    }
  }
}

/// The root mean square of `array - exact` over all processes, relative to that of `exact`.
template <class Element>
double relative_error(bf::Array& array, Element (*exact)(const bf::Indices&)) {
  double error = 0;
  double norm = 0;
  for_each<Element>(array, [&](const bf::Indices& i, const Element& element) {
    error += std::norm(element - exact(i));
    norm += std::norm(exact(i));
  });
  const auto total = [&](double own) {
    const std::vector<double> parts = array.field().team().all_gather(own);
    return std::accumulate(parts.begin(), parts.end(), 0.0);
  };
  error = total(error);
  return std::sqrt(error / total(norm));
}

bool run(const bf::Team& team) {
  // Each process holds one slab of the grid. No output is given, so the plan picks the layout that moves least data.
  const bf::Field grid = bf::Field::slabs({nx, ny, nz}, team);
  const bf::Plan plan = bf::Fft{.input = grid, .type = bf::f64, .forward_scale = 1.0 / points}.commit();

  bf::Array signal{grid, bf::f64};
  bf::Array spectrum{plan.output(), bf::c128};
  bf::Array restored{grid, bf::f64};
  for_each<double>(signal, [](const bf::Indices& i, double& element) { element = wave(i); });

  plan.forward(signal, spectrum);
  plan.backward(spectrum, restored);

  const double forward_error = relative_error(spectrum, coefficient);
  const double backward_error = relative_error(restored, wave);
  const bool verified = forward_error < 2e-15 && backward_error < 2e-15;
  if (team.rank() == 0) {
    std::cout << "A real " << nx << " x " << ny << " x " << nz << " transform on " << team.size()
              << (team.size() == 1 ? " rank" : " ranks") << ". The plan of rank 0:\n\n"
              << plan.describe().text << "\n"
              << "Error against the exact spectrum: " << forward_error << "\n"
              << "Error after transforming back:    " << backward_error << "\n"
              << (verified ? "Verified." : "WRONG.") << std::endl;
  }
  team.barrier();  // The launcher ends all ranks when one fails, so rank 0 has to have spoken by then.
  return verified;
}

}  // namespace

int main() {
  try {
    return run(bf::Team::world()) ? 0 : 1;
  } catch (const bf::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
