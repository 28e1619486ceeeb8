#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "harness/sheet.hpp"

namespace bench {
namespace {

std::string duration(double seconds) {
  if (seconds < 1e-6) return fmt::format("{:.1f} ns", seconds * 1e9);
  return seconds < 1e-3 ? fmt::format("{:.2f} us", seconds * 1e6) : fmt::format("{:.2f} ms", seconds * 1e3);
}

std::string figure(std::optional<double> value) { return value ? fmt::format("{:.2f}", *value) : "-"; }

void print_line(const Sheet& sheet, const std::string& name, const std::string& threads,
                const std::vector<std::string>& times, const std::string& rest) {
  std::size_t width = 0;
  for (const Case& job : sheet.settings.cases) width = std::max(width, job.name().size());
  fmt::print("{:<{}} {:>3} {:>11}{}\n", name, width, threads, fmt::join(times, " "),
             sheet.settings.row.times_planning ? "" : rest);
}

void print_ratios(const std::string& label, const Summary& summary) {
  if (summary.cases == 0) return;
  const Case& worst = summary.worst->job;
  fmt::print("{}: geometric mean {:.2f} over {} cases; worst {:.2f} ({}, threads {})\n", label, summary.mean,
             summary.cases, *summary.worst->ratio(), worst.name(), worst.threads);
}

}  // namespace

void print_heading(const Sheet& sheet) {
  const Settings& settings = sheet.settings;
  if (!settings.row.name.empty()) fmt::print("{}. {}; seed {}\n", settings.row.name, settings.row.title, settings.seed);
  fmt::print("{}; ranks {}\n", sheet.arena.name(), sheet.arena.team().size());
  for (const auto& [name, version] : sheet.versions) fmt::print("{}: {}\n", name, version);
  for (const auto& [name, reason] : sheet.missing) fmt::print("{}: MISSING: {}\n", name, reason);
  print_line(sheet, "case", "thr", sheet.columns, " copies  ratio  errors");
  std::fflush(stdout);
}

void print_result(const Sheet& sheet, const Result& result) {
  std::vector<std::string> times;
  std::string errors;
  for (const std::string& name : sheet.columns) {
    times.push_back(result.seconds.contains(name) ? duration(result.seconds.at(name)) : "-");
    if (result.errors.contains(name)) errors += fmt::format(" {:.1e}", result.errors.at(name));
  }
  print_line(sheet, result.job.name(), std::to_string(result.job.threads), times,
             fmt::format(" {:>6} {:>6} {}", figure(result.copies()), figure(result.ratio()), errors));
  for (const auto& [name, note] : result.notes) fmt::print("  {}: {}\n", name, note);
  std::fflush(stdout);
}

void print_summary(const Sheet& sheet) {
  std::set<int> thread_counts;
  int failures = 0;
  for (const Result& result : sheet.results) {
    thread_counts.insert(result.job.threads);
    failures += result.failed ? 1 : 0;
  }
  if (thread_counts.size() > 1) {
    for (const int count : thread_counts) {
      const auto on_these = [count](const Case& job) { return job.threads == count; };
      print_ratios(fmt::format("threads {}", count), summarise(sheet.results, on_these));
    }
  }
  for (const auto& [name, half] : summarise_halves(sheet.results)) print_ratios(name, half);
  print_ratios("all", summarise(sheet.results));
  if (failures != 0) fmt::print("FAILED: {} of {} cases\n", failures, sheet.results.size());
}

}  // namespace bench
