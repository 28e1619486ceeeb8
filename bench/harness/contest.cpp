#include "harness/contest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "harness/accuracy.hpp"
#include "harness/ours.hpp"
#include "harness/timing.hpp"

namespace bench {
namespace {

struct Entrant {
  std::string name;
  Contender contender;
  bool timed = true;
};

Noise noise_of(const Case& job, std::uint64_t seed) {
  Noise noise{.seed = seed};
  if (!job.is_complex_to_real()) return noise;
  const Indices shape = job.grids().spectrum.shape;
  noise.axes = static_cast<int>(shape.size());
  std::copy(shape.begin(), shape.end(), noise.shape);
  for (const int axis : job.axes) noise.mirrored[axis] = axis != job.axes.back();
  noise.halved_stride = packed_strides(shape)[job.axes.back()];
  noise.halved_length = job.shape[job.axes.back()];
  return noise;
}

/// An estimate of the relative L2 distance between two arrays. NaN if either holds one.
double distance(const Fingerprint& one, const Fingerprint& other) {
  return std::hypot(one.first - other.first, one.second - other.second) / std::sqrt(2 * other.energy);
}

class Contest {
 public:
  Contest(const Case& job, const Arena& arena, const Settings& settings)
      : job_(job), arena_(arena), settings_(settings), noise_(noise_of(job, settings.seed)), result_{.job = job} {}

  Result hold(const std::vector<Rival>& rivals) {
    try {
      const Ours ours = prepare_ours(job_, arena_, settings_);
      if (settings_.describe && arena_.team().rank() == 0) fmt::print("{}\n", ours.plan.describe().text);
      std::vector<Entrant> entrants = plan_rivals(rivals, ours.request);
      if (settings_.check && entrants.empty()) result_.notes[our_name] = "unchecked, for want of a peer";
      entrants.push_back({our_name, ours.contender});
      check(entrants);
      time(entrants, ours.contender);
    } catch (const bf::Error& error) {
      result_.failed = true;
      result_.notes[our_name] = error.what();
    }
    return result_;
  }

 private:
  static Index bytes_in(const Part& part) { return part.brick.buffer_size() * bf::size_of(part.grid.type); }

  /// Threads can slow a peer or a copy down on a small case, so they also run on one and the better time counts.
  std::vector<int> thread_counts() const {
    if (job_.threads > 1 && product(job_.shape) < 1 << 19) return {job_.threads, 1};
    return {job_.threads};
  }

  std::vector<Entrant> plan_rivals(const std::vector<Rival>& rivals, Request request) {
    std::vector<Entrant> entrants;
    for (const Rival& rival : rivals) {
      request.untimed = !rival.timed;
      try {
        for (const int threads : thread_counts()) {
          request.job.threads = threads;
          const Contender contender = rival.plan(request);
          if (!contender.note.empty()) result_.notes[rival.name] = contender.note;
          entrants.push_back({rival.name, contender, rival.timed});
        }
      } catch (const std::runtime_error& error) {
        result_.notes[rival.name] = fmt::format("missing: {}", error.what());
      }
    }
    return entrants;
  }

  /// Runs each entrant once on fresh data, and takes out of the timing those that differ from the first.
  void check(std::vector<Entrant>& entrants) {
    const bool wants_errors = job_.layout == Layout::whole && product(job_.shape) <= settings_.accuracy_points;
    const double tolerance = job_.is_single() ? 1e-5 : 1e-12;
    std::optional<ExactResult> exact;
    std::optional<Fingerprint> expected;
    for (Entrant& entrant : entrants) {
      const Part input = entrant.contender.source(job_);
      const Part output = entrant.contender.target(job_);
      arena_.fill(input, noise_);
      if (settings_.check && wants_errors && !exact) exact.emplace(job_, arena_, input);
      arena_.poison(output.data, bytes_in(output));
      entrant.contender.run();
      if (!settings_.check) continue;

      if (exact && entrant.timed) result_.errors.emplace(entrant.name, exact->error_of(arena_, output));
      const std::vector<Fingerprint> parts = arena_.team().all_gather(arena_.fingerprint(output));
      const Fingerprint found = std::accumulate(parts.begin(), parts.end(), Fingerprint{});
      if (!expected) expected = found;
      const double gap = distance(found, *expected);
      if (gap <= tolerance) continue;
      entrant.timed = false;
      result_.notes[entrant.name] = fmt::format("wrong: differs from {} by {:.1e}", entrants[0].name, gap);
      if (entrant.name == our_name) result_.failed = true;
    }
  }

  void time(const std::vector<Entrant>& entrants, const Contender& ours) {
    const Part from = ours.source(job_);
    const Part to = ours.target(job_);
    const Index bytes = std::min(bytes_in(from), bytes_in(to));
    std::vector<std::string> names;
    std::vector<Runner> runners;
    for (const int threads : thread_counts()) {
      names.emplace_back(copy_name);
      runners.push_back({.run = [&, threads] { arena_.copy(to.data, from.data, bytes, threads); }});
    }
    for (const Entrant& entrant : entrants) {
      if (!entrant.timed) continue;
      names.push_back(entrant.name);
      Runner& runner = runners.emplace_back(Runner{entrant.contender.run});
      if (job_.is_complex_to_real()) runner.restore = [&] { arena_.fill(entrant.contender.source(job_), noise_); };
    }
    const std::vector<double> medians = time_in_turns(arena_, runners, settings_.budget);
    for (std::size_t i = 0; i < names.size(); ++i) {
      double& best = result_.seconds.emplace(names[i], medians[i]).first->second;
      best = std::min(best, medians[i]);
    }
  }

  const Case& job_;
  const Arena& arena_;
  const Settings& settings_;
  Noise noise_;
  Result result_;
};

}  // namespace

Result hold_contest(const Case& job, const Arena& arena, const std::vector<Rival>& rivals, const Settings& settings) {
  return Contest(job, arena, settings).hold(rivals);
}

}  // namespace bench
