#include "harness/settings.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "harness/case_text.hpp"
#include "harness/machine.hpp"

namespace bench {
namespace {

/// The options that `Settings::row` and `Settings::cases` are made from.
struct Selection {
  std::string row;
  std::vector<std::string> cases;
  std::string only;
  std::vector<std::string> types;
  std::vector<int> threads;
  bool backward = false;
};

void add_selection(CLI::App& app, Selection& selection, const std::vector<Row>& rows) {
  std::vector<std::string> names(rows.size());
  std::transform(rows.begin(), rows.end(), names.begin(), [](const Row& row) { return row.name; });
  app.add_option("--row", selection.row, "A row to run")->check(CLI::IsMember(names));
  app.add_option(
      "--case", selection.cases,
      "SHAPE[:WORD...], such as 256^3, 4096x1024:c64:axes=1 or 180x90x288:f64:dct2. A word is a type (c128, "
      "c64, f64, f32, f16, bf16, c32, bc32), axes=A,B, a kind for all axes (dft, dct1 to dct4, dst1 to dst4, "
      "halfcomplex, hartley), kinds=K,L, planar, arrays=N, reproducible, or a distributed layout (slabs, "
      "transposed, bricks). With --row, these replace its cases");
  app.add_option("--only", selection.only, "Keep only the cases of the DFT alone, or those with real kinds")
      ->check(CLI::IsMember({"dft", "real"}));
  app.add_option("--types", selection.types, "Keep only the cases of these types")
      ->delimiter(',')
      ->check(CLI::IsMember({"c128", "c64", "f64", "f32"}));
  app.add_option("--threads", selection.threads, "Thread counts; 0 is all. Default: 1,0 on the CPU, 1 on each rank")
      ->delimiter(',')
      ->check(CLI::NonNegativeNumber);
  app.add_flag("--backward", selection.backward, "Time the backward transform");
}

void add_method(CLI::App& app, Settings& settings, std::vector<std::string> peers) {
  peers.emplace_back("none");
  app.add_option("--seed", settings.seed, "Draws the shapes and the data")->capture_default_str();
  app.add_option("--peers", settings.peers, "The peers to time")->delimiter(',')->check(CLI::IsMember(peers));
  app.add_option("--memory", settings.memory, "Buffers aligned to 64 bytes, to 16 as malloc's, or from Array")
      ->check(CLI::IsMember({"aligned", "malloc", "array"}))
      ->capture_default_str();
  app.add_option("--budget", settings.budget, "Seconds of timing per case; three rounds at least")
      ->capture_default_str();
  app.add_option("--accuracy-points", settings.accuracy_points, "Measure errors on cases up to this size")
      ->capture_default_str();
  app.add_flag("!--no-check", settings.check, "Do not compare results, for profiling");
  app.add_flag("--describe", settings.describe, "Print each plan");
  app.add_flag("--list", settings.list, "Print the cases and stop");
  app.add_option("--json", settings.json, "Write the results to this file, after each case");
  app.add_flag("--time-commit", settings.time_commit, "Print the seconds that committing a case takes, twice");
}

void add_peer_options(CLI::App& app, Settings& settings) {
  settings.wisdom = own_executable().parent_path().parent_path() / "wisdom";
  settings.mkl = BENCH_SOURCE_FOLDER "/build-peers/mkl/lib/libmkl_rt.so.2";
  settings.ducc0 = BENCH_SOURCE_FOLDER "/build-peers/ducc0.so";
  // A program that was copied to another machine looks for the script in the folder where it is started.
  const std::string script = "bench/gpu/cupy_peer.py";
  settings.cupy = BENCH_SOURCE_FOLDER "/" + script;
  if (!std::filesystem::exists(settings.cupy)) settings.cupy = script;
  app.add_option("--fftw-time-limit", settings.fftw_time_limit, "Seconds that FFTW may spend on a plan");
  app.add_option("--wisdom", settings.wisdom, "The folder for FFTW's wisdom")->capture_default_str();
  app.add_option("--mkl", settings.mkl, "A library that exports MKL's Dfti functions")
      ->envname("BRICKFIELD_BENCH_MKL")
      ->capture_default_str();
  app.add_option("--ducc0", settings.ducc0, "The module that bench/ducc0/build.sh makes")
      ->envname("BRICKFIELD_BENCH_DUCC0")
      ->capture_default_str();
  app.add_option("--python", settings.python, "A Python that has CuPy")->capture_default_str();
  app.add_option("--cupy", settings.cupy, "The script that runs CuPy")->capture_default_str();
}

std::vector<int> thread_counts(const Selection& selection, const Row& row, Scope scope) {
  std::vector<int> counts = selection.threads;
  if (counts.empty()) counts = scope != Scope::cpu || row.one_thread_only ? std::vector{1} : std::vector{1, 0};
  std::replace(counts.begin(), counts.end(), 0, core_count());
  counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
  return counts;
}

std::vector<Case> select_cases(const Selection& selection, const Settings& settings, Scope scope) {
  const std::vector<std::string>& types = selection.types;
  std::vector<Case> cases;
  for (const std::string& text : selection.cases.empty() ? settings.row.cases(settings.seed) : selection.cases) {
    for (Case job : parse_cases(text, scope == Scope::mpi)) {
      if (!types.empty() && std::count(types.begin(), types.end(), bf::name_of(job.type)) == 0) continue;
      if (selection.only == (job.has_real_kind() ? "dft" : "real")) continue;
      job.backward = selection.backward;
      for (const int threads : thread_counts(selection, settings.row, scope)) cases.emplace_back(job).threads = threads;
    }
  }
  // Each rank's planner would give up at its own moment, and FFTW-MPI then aborts.
  if (scope == Scope::mpi && settings.fftw_time_limit)
    throw std::invalid_argument("--fftw-time-limit is for one process");
  if (cases.empty()) throw std::invalid_argument("there is no case to run: give --row or --case, or see --help");
  return cases;
}

}  // namespace

std::variant<Settings, int> parse_settings(int argc, char** argv, Scope scope, const std::vector<std::string>& peers) {
  const std::vector<Row> rows = rows_of(scope);
  Settings settings;
  Selection selection;
  CLI::App app{"Checks and times brickfield beside its peers. A ratio is the best peer's time over brickfield's."};
  add_selection(app, selection, rows);
  add_method(app, settings, peers);
  add_peer_options(app, settings);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  }

  for (const Row& row : rows) {
    if (row.name == selection.row) settings.row = row;
  }
  settings.altered = app.count("--case") + app.count("--only") + app.count("--types") + app.count("--threads") +
                         app.count("--peers") !=
                     0;
  settings.cases = select_cases(selection, settings, scope);
  if (settings.peers.empty()) settings.peers = settings.row.peers.empty() ? peers : settings.row.peers;
  std::erase(settings.peers, "none");
  return settings;
}

}  // namespace bench
