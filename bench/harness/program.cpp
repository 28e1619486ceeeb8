#include "harness/program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/contest.hpp"
#include "harness/machine.hpp"
#include "harness/ours.hpp"
#include "harness/planning.hpp"
#include "harness/sheet.hpp"

namespace bench {
namespace {

/// Loads the peers that the settings name, and enters each in the sheet as present or missing.
std::vector<Rival> load_rivals(const std::vector<PeerSource>& sources, Sheet& sheet) {
  const Settings& settings = sheet.settings;
  std::vector<Rival> rivals;
  sheet.columns = {our_name};
  for (const PeerSource& source : sources) {
    if (std::count(settings.peers.begin(), settings.peers.end(), source.name) == 0) continue;
    try {
      const Peer peer = source.load(settings, sheet.arena);
      rivals.push_back({source.name, peer});
      sheet.columns.push_back(source.name);
      sheet.versions[source.name] = peer.version;
    } catch (const std::runtime_error& error) {
      sheet.missing[source.name] = error.what();
    }
  }
  if (rivals.empty() && settings.check) {
    rivals.push_back({sources[0].name, sources[0].load(settings, sheet.arena), false});
  }
  return rivals;
}

/// Runs the cases. Returns whether all our results were right.
bool measure(const std::vector<PeerSource>& peers, Sheet sheet) {
  const Settings& settings = sheet.settings;
  const Arena& arena = sheet.arena;
  const bool planning = settings.row.times_planning;
  const bool speaks = arena.team().rank() == 0;
  std::vector<Rival> rivals;
  if (planning) {
    sheet.columns = planning_columns;
  } else {
    rivals = load_rivals(peers, sheet);
    if (arena.device().is_gpu()) compile_kernels(settings.cases, arena);
  }

  if (speaks) print_heading(sheet);
  for (const Case& job : settings.cases) {
    sheet.results.push_back(planning ? time_planning(job) : hold_contest(job, arena, rivals, settings));
    if (speaks) print_result(sheet, sheet.results.back());
    if (speaks && !settings.json.empty()) write_json(sheet);
  }
  if (speaks) print_summary(sheet);
  return std::none_of(sheet.results.begin(), sheet.results.end(), [](const Result& result) { return result.failed; });
}

}  // namespace

int Program::run(int argc, char** argv) const {
  const std::string name = own_executable().filename();
  try {
    std::vector<std::string> names(peers.size());
    std::transform(peers.begin(), peers.end(), names.begin(), [](const PeerSource& peer) { return peer.name; });
    const std::variant<Settings, int> parsed = parse_settings(argc, argv, scope, names);
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    const auto& settings = std::get<Settings>(parsed);
    if (settings.list) {
      for (const Case& job : settings.cases) fmt::print("--case {} --threads {}\n", job.name(), job.threads);
      return 0;
    }

    const std::unique_ptr<Arena> arena = make_arena();
    if (settings.time_commit) {
      print_commit_seconds(settings.cases.front(), *arena);
      return 0;
    }
    return measure(peers, {settings, *arena, fmt::format("{} {}", name, fmt::join(argv + 1, argv + argc, " "))}) ? 0
                                                                                                                 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", name, error.what());
    return stopped;
  }
}

}  // namespace bench
