#include "harness/timing.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

constexpr int least_rounds = 3;

/// Short calls are timed in batches of about this length, after a call that warms the caches.
constexpr double batch_seconds = 2e-3;

double slowest(const Arena& arena, double seconds) {
  const std::vector<double> all = arena.team().all_gather(seconds);
  return *std::max_element(all.begin(), all.end());
}

/// The seconds of one call, from a batch of `repeats`, which is raised until the batch is long enough to time.
double sample(const Arena& arena, const Runner& runner, Index& repeats) {
  while (true) {
    if (repeats > 1) runner.run();
    arena.team().barrier();
    const auto batch = [&] {
      for (Index i = 0; i < repeats; ++i) runner.run();
    };
    const double seconds = slowest(arena, runner.seconds ? runner.seconds(repeats) : arena.seconds(batch));
    if (runner.restore) runner.restore();
    if (seconds >= batch_seconds / 2) return seconds / repeats;
    repeats = std::llround(repeats * std::min(100.0, batch_seconds / seconds));
  }
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace

std::vector<double> time_in_turns(const Arena& arena, const std::vector<Runner>& runners, double budget) {
  const std::size_t count = runners.size();
  std::vector<Index> repeats(count, 1);
  std::vector<std::vector<double>> samples(count);
  double spent = 0;
  for (int round = 0; round < least_rounds || spent < budget; ++round) {
    const auto take_turns = [&] {
      for (std::size_t turn = 0; turn < count; ++turn) {
        // Odd rounds go backwards, so that nobody always inherits the same caches.
        const std::size_t i = round % 2 == 0 ? turn : (count - turn) % count;
        samples[i].push_back(sample(arena, runners[i], repeats[i]));
      }
    };
    spent += slowest(arena, wall_seconds(take_turns));
  }

  std::vector<double> medians(count);
  std::transform(samples.begin(), samples.end(), medians.begin(), median);
  return medians;
}

}  // namespace bench
