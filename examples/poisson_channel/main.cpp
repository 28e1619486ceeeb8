// The pressure solve of a finite-difference channel flow, on any number of ranks.
//
//     mpirun -n 4 poisson_channel --cells 512 256 144 --tridiagonal --device cpu
//
// It applies the discrete Laplacian to a known field and solves for that field, so only rounding stands between them.
// The exit status is 0 if the run verifies, 1 if it does not or cannot run, and 2 for a wrong command line.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <limits>
#include <string>

#include "solver.hpp"

namespace poisson {
namespace {

struct Arguments {
  Channel channel{.cells = {512, 256, 144}};
  bool tridiagonal = false;
  bool on_gpu = false;
};

bool read_count(std::string_view word, Index& count) {
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, count);
  return error == std::errc{} && stop == end && count >= 1 && count <= 1 << 20;
}

std::optional<Arguments> parse(const std::vector<std::string_view>& words) {
  Arguments arguments;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--tridiagonal") {
      arguments.tridiagonal = true;
    } else if (words[i] == "--device" && i + 1 < words.size()) {
      arguments.on_gpu = words[++i] == "gpu";
      if (!arguments.on_gpu && words[i] != "cpu") return std::nullopt;
    } else if (words[i] == "--cells" && i + 3 < words.size()) {
      for (Index& count : arguments.channel.cells) {
        if (!read_count(words[++i], count)) return std::nullopt;
      }
    } else {
      return std::nullopt;
    }
  }
  return arguments;
}

/// Collective.
double sum_over(const bf::Team& team, double own) {
  double sum = 0;
  for (const double part : team.all_gather(own)) sum += part;
  return sum;
}

/// The relative L2 error that rounding explains. A transform is good to `epsilon (2 + sqrt(log2 n))`. At worst, the
/// forward one's error all lands in the smoothest mode, where the solve magnifies it by the condition number; the
/// backward one's is only added. Errors really spread over all modes, so on a large grid they stay far below this.
double tolerance_for(const Channel& channel) {
  const auto [nx, ny, nz] = channel.cells;
  const double transform = std::numeric_limits<double>::epsilon() * (2 + std::sqrt(std::log2(nx * ny * nz)));
  return transform * (channel.condition_number() + 1);
}

bool run(const Arguments& arguments, const bf::Team& team) {
  const Channel& channel = arguments.channel;
  const bf::Field field = ghosted_pencils(channel.cells, team, arguments.on_gpu ? bf::gpu_for(team) : bf::host);
  Solver solver(channel, field, arguments.tridiagonal);

  // The ghost cells hold NaN throughout, which shows that the plan neither reads nor writes them.
  Values<double> pressure(field, bf::f64, std::numeric_limits<double>::quiet_NaN());
  pressure.for_each([&](const Point& cell, double& value) { value = channel.source(cell); });
  solver.solve(pressure);

  double difference = 0;
  double norm = 0;
  pressure.for_each([&](const Point& cell, double value) {
    const double expected = channel.solution(cell);
    difference += (value - expected) * (value - expected);
    norm += expected * expected;
  });
  const double error = std::sqrt(sum_over(team, difference) / sum_over(team, norm));
  const std::vector<double>& all = pressure.with_ghosts();
  const Index numbers = std::count_if(all.begin(), all.end(), [](double value) { return !std::isnan(value); });
  const bool ghosts_kept = sum_over(team, numbers == pressure.brick().size() ? 0 : 1) == 0;
  const bool verified = error <= tolerance_for(channel) && ghosts_kept;

  if (team.rank() == 0) {
    const auto [nx, ny, nz] = channel.cells;
    std::printf("Poisson channel, %ld x %ld x %ld, %s along z, on %d rank%s (%s)\n", nx, ny, nz,
                arguments.tridiagonal ? "tridiagonal" : "sine transform", team.size(), team.size() == 1 ? "" : "s",
                arguments.on_gpu ? "gpu" : "cpu");
    std::printf("Condition number %.1e, relative L2 error %.1e, ghost cells %s\n", channel.condition_number(), error,
                ghosts_kept ? "untouched" : "CHANGED");
    std::printf("%s to %.1e\n", verified ? "Verified" : "NOT VERIFIED", tolerance_for(channel));
  }
  return verified;
}

}  // namespace
}  // namespace poisson

int main(int argc, char** argv) {
  try {
    const brickfield::Team team = brickfield::Team::world();
    const auto arguments = poisson::parse({argv + 1, argv + argc});
    if (!arguments && team.rank() == 0) {
      std::fputs("usage: poisson_channel [--cells NX NY NZ] [--tridiagonal] [--device cpu|gpu]\n", stderr);
    }
    const bool verified = arguments && poisson::run(*arguments, team);
    std::fflush(stdout);
    team.barrier();  // The launcher ends all ranks when one fails, so rank 0 has to have spoken by then.
    return verified ? 0 : arguments ? 1 : 2;
  } catch (const brickfield::Error& error) {
    std::fprintf(stderr, "poisson_channel: %s\n", error.what());
    return 1;
  } catch (const std::bad_alloc&) {
    std::fputs("poisson_channel: there is not enough memory for this grid\n", stderr);
    return 1;
  }
}
