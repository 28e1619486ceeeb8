#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <memory>
#include <stdexcept>

#include "harness/machine.hpp"
#include "harness/peer.hpp"
#include "peers/fftw_api.hpp"

namespace bench {

/// FFTW in one precision, with its threads, its time limit, and its wisdom kept in a file.
template <class Real>
class FftwPlanner {
 public:
  /// FFTW reads only wisdom that was written with the same parts of it started, so `start` does that first.
  FftwPlanner(const Settings& settings, const Arena& arena, void (*start)() = nullptr)
      : writes_wisdom_(arena.team().rank() == 0),
        wisdom_(std::filesystem::path(settings.wisdom) / fmt::format("fftw{}-f{}-{:016x}",
                                                                     start != nullptr ? "-mpi" : "", 8 * sizeof(Real),
                                                                     std::hash<std::string>{}(processor_name()))) {
    FFTW_OF_REAL(init_threads)();
    if (start != nullptr) start();
    FFTW_OF_REAL(set_timelimit)(settings.fftw_time_limit.value_or(FFTW_NO_TIMELIMIT));
    FFTW_OF_REAL(import_wisdom_from_filename)(wisdom_.c_str());
  }

  /// Calls `make(flags)` for a plan, measured unless the request is untimed.
  template <class Make>
  Contender plan(const Request& request, const Both<bf::Brick>& bricks, const Make& make) const {
    FFTW_OF_REAL(plan_with_nthreads)(request.job.threads);
    const auto attempt = [&](unsigned rigour) {
      auto* made = make(rigour | (request.may_destroy_source ? FFTW_DESTROY_INPUT : FFTW_PRESERVE_INPUT));
      return std::shared_ptr<std::remove_pointer_t<decltype(made)>>(made, FFTW_OF_REAL(destroy_plan));
    };
    const auto plan = attempt(request.untimed ? FFTW_ESTIMATE : FFTW_MEASURE);
    if (!plan) throw std::runtime_error("FFTW has no plan for this");
    Contender contender{bricks, request.buffers, [plan] { FFTW_OF_REAL(execute)(plan.get()); }};
    if (!request.untimed && !attempt(FFTW_MEASURE | FFTW_WISDOM_ONLY)) {
      contender.note = "out of planning time, so its plan is only FFTW_ESTIMATE's";
    }
    return contender;
  }

  void save_wisdom() const {
    if (!writes_wisdom_) return;
    std::filesystem::create_directories(wisdom_.parent_path());
    const std::string draft = fmt::format("{}.{}", wisdom_.string(), getpid());
    if (FFTW_OF_REAL(export_wisdom_to_filename)(draft.c_str()) != 0) std::filesystem::rename(draft, wisdom_);
  }

 private:
  bool writes_wisdom_;
  std::filesystem::path wisdom_;
};

/// The planner that takes each request to the one of its precision.
inline Planner by_precision(const Planner& single, const Planner& twice) {
  return [=](const Request& request) { return (request.job.is_single() ? single : twice)(request); };
}

}  // namespace bench
