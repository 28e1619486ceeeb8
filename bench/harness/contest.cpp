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
  Case job;
  Contender contender;
  bool timed = true;
};

Noise noise_of(const Case& job, std::uint64_t seed) {
  Noise noise{.seed = seed};
  // The spectrum of a large grid has to stay within the range of `f16`.
  if (bf::real_of(job.type) == bf::f16) noise.amplitude = 0x1p-6;
  if (!job.is_complex_to_real()) return noise;
  const Indices shape = job.grids().spectrum.shape;
  noise.axes = static_cast<int>(shape.size());
  std::copy(shape.begin(), shape.end(), noise.shape);
  for (std::size_t i = 0; i < job.axes.size(); ++i) {
    noise.mirrored[job.axes[i]] = job.kinds[i] == bf::Kind::dft && job.axes[i] != job.halved_axis();
  }
  noise.halved_stride = packed_strides(shape)[job.halved_axis()];
  noise.halved_length = job.shape[job.halved_axis()];
  return noise;
}

/// An estimate of the relative L2 distance between two arrays. NaN if either holds one.
double distance(const Fingerprint& one, const Fingerprint& other) {
  return std::hypot(one.first - other.first, one.second - other.second) / std::sqrt(2 * other.energy);
}

/// The distance beyond which a result is wrong. A 16-bit type is allowed four times its epsilon.
double tolerance_for(bf::Type type) {
  const bf::Type real = bf::real_of(type);
  return real == bf::f64 ? 1e-12 : real == bf::f32 ? 1e-5 : real == bf::f16 ? 0x1p-8 : 0x1p-5;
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
      if (settings_.check && entrants.empty() && !wants_errors())
        result_.notes[our_name] = "unchecked, for want of a peer";
      entrants.push_back({our_name, job_, ours.contender});
      check(entrants);
      time(entrants);
    } catch (const bf::Error& error) {
      result_.failed = true;
      result_.notes[our_name] = error.what();
    }
    return result_;
  }

 private:
  bool wants_errors() const { return job_.layout == Layout::whole && product(job_.shape) <= settings_.accuracy_points; }

  /// Threads can slow a peer or a copy down on a small case, so they also run on one and the better time counts.
  std::vector<int> thread_counts() const {
    if (job_.threads > 1 && product(job_.shape) < 1 << 19) return {job_.threads, 1};
    return {job_.threads};
  }

  std::vector<Entrant> plan_rivals(const std::vector<Rival>& rivals, Request request) {
    std::vector<Entrant> entrants;
    for (const Rival& rival : rivals) {
      request.untimed = !rival.timed || !job_.is_plain();
      if (!rival.peer.takes(request.job) || (request.untimed && !entrants.empty())) continue;
      try {
        for (const int threads : thread_counts()) {
          request.job.threads = threads;
          const Contender contender = rival.peer.plan(request);
          if (!contender.note.empty()) result_.notes[rival.name] = contender.note;
          entrants.push_back({rival.name, request.job, contender, !request.untimed});
        }
      } catch (const std::runtime_error& error) {
        result_.notes[rival.name] = fmt::format("missing: {}", error.what());
      }
    }
    return entrants;
  }

  /// The arrays of a case hold different multiples of one noise, so that one result of a peer checks them all.
  Noise noise_in(int array) const {
    Noise noise = noise_;
    noise.amplitude /= array + 1;
    return noise;
  }

  void fill(const Entrant& entrant) const {
    for (int array = 0; array < entrant.job.arrays; ++array) {
      arena_.fill(entrant.contender.source(entrant.job, array), noise_in(array));
    }
  }

  /// Of a whole result, as if the noise had an amplitude of 1.
  Fingerprint fingerprint(const Entrant& entrant, int array) const {
    if (entrant.contender.remote) return entrant.contender.remote->fingerprint;
    const Fingerprint own = arena_.fingerprint(entrant.contender.target(entrant.job, array));
    const std::vector<Fingerprint> parts = arena_.team().all_gather(own);
    return std::accumulate(parts.begin(), parts.end(), Fingerprint{}) / noise_in(array).amplitude;
  }

  void reject_unless_close(Entrant& entrant, double gap, const std::string& judge) {
    if (gap <= tolerance_for(entrant.job.type)) return;
    entrant.timed = false;
    result_.notes[entrant.name] = fmt::format("wrong: differs from {} by {:.1e}", judge, gap);
    if (entrant.name == our_name) result_.failed = true;
  }

  /// Runs each entrant once on fresh data, and takes out of the timing those that differ from the first, or from the
  /// exact result.
  void check(std::vector<Entrant>& entrants) {
    std::optional<ExactResult> exact;
    std::optional<Fingerprint> expected;
    for (Entrant& entrant : entrants) {
      const Contender& contender = entrant.contender;
      fill(entrant);
      if (settings_.check && wants_errors() && !exact) exact.emplace(job_, arena_, contender.source(entrant.job));
      for (int array = 0; array < entrant.job.arrays; ++array) {
        const Part output = contender.target(entrant.job, array);
        arena_.poison(output.data, output.bytes());
      }
      contender.run();
      if (!settings_.check) continue;

      if (exact && entrant.timed && !contender.remote) {
        const double error = exact->error_of(arena_, contender.target(entrant.job));
        result_.errors.emplace(entrant.name, error);
        reject_unless_close(entrant, error, "the exact result");
      }
      for (int array = 0; array < entrant.job.arrays; ++array) {
        const Fingerprint found = fingerprint(entrant, array);
        if (!expected) expected = found;
        reject_unless_close(entrant, distance(found, *expected), entrants[0].name);
      }
    }
  }

  /// Copies the smaller side of each array.
  Runner copier(const Contender& ours, int threads) const {
    std::vector<Both<void*>> arrays(job_.arrays);
    for (int array = 0; array < job_.arrays; ++array) arrays[array] = ours.buffers_of(array);
    const Index bytes = std::min(ours.source(job_).bytes(), ours.target(job_).bytes());
    return {.run = [this, arrays, bytes, threads] {
      for (const Both<void*>& array : arrays) arena_.copy(job_.target(array), job_.source(array), bytes, threads);
    }};
  }

  /// The last entrant is ours.
  void time(const std::vector<Entrant>& entrants) {
    std::vector<std::string> names;
    std::vector<Runner> runners;
    for (const int threads : thread_counts()) {
      names.emplace_back(copy_name);
      runners.push_back(copier(entrants.back().contender, threads));
    }
    for (const Entrant& entrant : entrants) {
      if (!entrant.timed) continue;
      names.push_back(entrant.name);
      Runner& runner = runners.emplace_back(Runner{entrant.contender.run});
      if (job_.is_complex_to_real()) runner.restore = [&] { fill(entrant); };
      if (entrant.contender.remote) runner.seconds = entrant.contender.remote->seconds;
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
