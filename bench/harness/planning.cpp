#include "harness/planning.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <system_error>

#include "harness/machine.hpp"
#include "harness/ours.hpp"

namespace bench {
namespace {

using CommitSeconds = std::array<double, 2>;

std::optional<CommitSeconds> commit_in_new_process(const Case& job, const std::string& cache) {
  // Paths go through the environment, where the shell cannot misread them.
  setenv("BENCH_PROGRAM", own_executable().c_str(), 1);
  setenv("BENCH_CACHE", cache.c_str(), 1);
  const std::string command =
      fmt::format(R"(BRICKFIELD_CACHE="$BENCH_CACHE" "$BENCH_PROGRAM" --time-commit --case {} --threads {})",
                  job.name(), job.threads);
  std::FILE* output = popen(command.c_str(), "r");
  if (output == nullptr) return {};
  CommitSeconds seconds{};
  const bool complete = std::fscanf(output, "%lf %lf", &seconds[0], &seconds[1]) == 2;
  if (pclose(output) != 0 || !complete) return {};
  return seconds;
}

}  // namespace

Result time_planning(const Case& job) {
  std::string cache = std::filesystem::temp_directory_path() / "brickfield-bench-XXXXXX";
  if (mkdtemp(cache.data()) == nullptr) throw std::system_error(errno, std::generic_category(), cache);
  const auto cold = commit_in_new_process(job, cache);
  const auto warm = commit_in_new_process(job, cache);
  std::filesystem::remove_all(cache);
  if (!cold || !warm) return {.job = job, .notes = {{our_name, "the planning process failed"}}, .failed = true};
  return {.job = job, .seconds = {{"cold", cold->front()}, {"warm", warm->front()}, {"again", warm->back()}}};
}

void print_commit_seconds(const Case& job, const Arena& arena) {
  const bf::Fft fft = fft_of(job, arena);
  for (int attempt = 0; attempt < 2; ++attempt) {
    std::optional<bf::Plan> plan;  // Outlives the measurement, which leaves destruction out.
    fmt::print("{}\n", wall_seconds([&] { plan = fft.commit(options_of(job)); }));
  }
}

}  // namespace bench
