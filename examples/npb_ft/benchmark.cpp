#include "benchmark.hpp"

#include <chrono>
#include <cmath>
#include <numbers>

#include "generator.hpp"
#include "grid.hpp"

namespace npb {
namespace {

void fill(Grid& values, const Problem& problem) {
  values.update([&](const Row& row) {
    Generator generator(2 * (row.first.x + problem.nx * (row.first.y + problem.ny * row.first.z)));
    for (bf::Index i = 0; i < row.length; ++i) row[i] = Complex{generator.next(), generator.next()};
  });
}

/// How much each mode of an axis decays in one time step.
std::vector<double> decay(int extent) {
  constexpr double diffusivity = 1e-6;
  std::vector<double> factors(extent);
  for (int i = 0; i < extent; ++i) {
    const double wave_number = 2 * std::numbers::pi * (i < extent / 2 ? i : i - extent);
    factors[i] = std::exp(-diffusivity * wave_number * wave_number);
  }
  return factors;
}

void evolve(Grid& spectrum, const Problem& problem) {
  const std::vector<double> along_x = decay(problem.nx);
  const std::vector<double> along_y = decay(problem.ny);
  const std::vector<double> along_z = decay(problem.nz);
  spectrum.update([&](const Row& row) {
    const double across = along_y[row.first.y] * along_z[row.first.z];
    for (bf::Index i = 0; i < row.length; ++i) row[i] *= across * along_x[row.first.x + i];
  });
}

Complex checksum(Grid& values, const Problem& problem) {
  std::vector<Point> points;
  for (bf::Index m = 1; m <= 1024; ++m) points.push_back({m % problem.nx, 3 * m % problem.ny, 5 * m % problem.nz});
  return values.sum(points) / (static_cast<double>(problem.nx) * problem.ny * problem.nz);
}

/// The seconds that the team takes over `work`, with whatever it queues on the device.
double timed(const bf::Team& team, bf::Device device, const std::function<void()>& work) {
  const bf::Array marker{bf::Field::whole({1}, bf::Team::self(), {.device = device}), bf::f64};
  const auto finish = [&] {
    double unused = 0;
    marker.read(0, &unused);  // A read waits for the work queued before it.
    team.barrier();
    return std::chrono::steady_clock::now();
  };
  const auto start = finish();
  work();
  return std::chrono::duration<double>(finish() - start).count();
}

}  // namespace

Result run_benchmark(const Problem& problem, const bf::Team& team, bf::Device device) {
  // The benchmark reaches its spectrum with a positive exponent, which is `backward` here. So the spectrum is the
  // plan's input, and the values lie in whichever layout the plan chooses for its output.
  const bf::Field slabs = bf::Field::slabs({problem.nz, problem.ny, problem.nx}, team, 0, {.device = device});
  const bf::Plan plan = bf::Fft{.input = slabs, .type = bf::c128}.commit();
  Grid spectrum(plan.input());
  Grid values(plan.output());

  Result result;
  fill(values, problem);
  result.seconds_in_transforms += timed(team, device, [&] { plan.backward(values.array(), spectrum.array()); });
  spectrum.download();
  result.mode_123 = spectrum.sum({{1, 2, 3}});

  while (result.checksums.size() < problem.checksums.size()) {
    evolve(spectrum, problem);
    result.seconds_in_transforms += timed(team, device, [&] { plan.forward(spectrum.array(), values.array()); });
    values.download();
    result.checksums.push_back(checksum(values, problem));
  }
  return result;
}

}  // namespace npb
