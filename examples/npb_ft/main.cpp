// Kernel FT of NASA's NAS Parallel Benchmarks, on any number of ranks.
//
//     mpirun -n 3 npb_ft A --device cpu
//
// The exit status is 0 if the run verifies, 1 if it does not or cannot run, and 2 for a wrong command line.
#include <brickfield/brickfield.hpp>
#include <cstdio>
#include <string>
#include <vector>

#include "benchmark.hpp"

namespace bf = brickfield;

namespace {

constexpr double tolerance = 1e-12;

struct Arguments {
  npb::Problem problem;
  bool on_gpu = false;
};

std::optional<Arguments> parse(const std::vector<std::string_view>& words) {
  std::optional<npb::Problem> problem;
  std::string_view device = "cpu";
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--device" && i + 1 < words.size()) {
      device = words[++i];
      continue;
    }
    if (problem) return std::nullopt;
    problem = npb::find_problem(words[i]);
    if (!problem) return std::nullopt;
  }
  if (!problem || (device != "cpu" && device != "gpu")) return std::nullopt;
  return Arguments{*problem, device == "gpu"};
}

/// Compares a result with the published one, and prints the comparison if asked.
bool verify(const npb::Problem& problem, const npb::Result& result, bool print) {
  bool verified = true;
  const auto compare = [&](const std::string& label, npb::Complex actual, npb::Complex expected) {
    const double error = std::abs(actual - expected) / std::abs(expected);
    verified = verified && error <= tolerance;
    if (print)
      std::printf("%-12s %19.12e %+19.12ei   error %.1e\n", label.c_str(), actual.real(), actual.imag(), error);
  };
  if (problem.mode_123) compare("U(1,2,3)", result.mode_123, *problem.mode_123);
  for (std::size_t t = 0; t < problem.checksums.size(); ++t) {
    compare("checksum " + std::to_string(t + 1), result.checksums[t], problem.checksums[t]);
  }
  return verified;
}

bool run(const Arguments& arguments, const bf::Team& team) {
  const npb::Problem& problem = arguments.problem;
  const bf::Device device = arguments.on_gpu ? bf::gpu_for(team) : bf::host;
  const bool print = team.rank() == 0;
  if (print) {
    std::printf("NAS FT class %s, %d x %d x %d, on %d rank%s (%s)\n", std::string(problem.name).c_str(), problem.nx,
                problem.ny, problem.nz, team.size(), team.size() == 1 ? "" : "s", arguments.on_gpu ? "gpu" : "cpu");
  }
  const npb::Result result = npb::run_benchmark(problem, team, device);
  const bool verified = verify(problem, result, print);
  if (print) {
    const std::size_t transforms = result.checksums.size() + 1;
    std::printf("%zu transforms took %.4f s, %.3f ms each\n", transforms, result.seconds_in_transforms,
                1e3 * result.seconds_in_transforms / static_cast<double>(transforms));
    std::printf("%s to %.0e\n", verified ? "Verified" : "NOT VERIFIED", tolerance);
  }
  return verified;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const bf::Team team = bf::Team::world();
    const std::optional<Arguments> arguments = parse({argv + 1, argv + argc});
    if (!arguments && team.rank() == 0) std::fputs("usage: npb_ft S|W|A|B [--device cpu|gpu]\n", stderr);
    const bool verified = arguments && run(*arguments, team);
    std::fflush(stdout);
    team.barrier();  // The launcher ends all ranks when one fails, so rank 0 has to have spoken by then.
    return verified ? 0 : arguments ? 1 : 2;
  } catch (const bf::Error& error) {
    std::fprintf(stderr, "npb_ft: %s\n", error.what());
    return 1;
  }
}
