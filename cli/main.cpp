#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <string>

#include "commands.hpp"
#include "signals.hpp"

namespace brickfield::cli {
namespace {

constexpr int usage_failure = 2;

/// Prints one line, whatever characters the message holds.
void report(std::string message) {
  std::ranges::replace_if(
      message, [](unsigned char character) { return character < ' '; }, ' ');
  std::cerr << "brickfield: " + message + "\n";
}

/// Reports a failure that every rank has met. None may exit before it is printed, or the launcher could kill rank 0.
int fail_together(const Team& team, const std::string& message, int status) {
  if (team.rank() == 0) report(message);
  team.barrier();
  return status;
}

int run(int argc, char** argv) {
  const Team team = Team::world();
  install_signal_handlers();

  CLI::App app{"Transforms arrays in files, on one process or under mpirun.", "brickfield"};
  app.set_version_flag("--version", "brickfield " BRICKFIELD_VERSION);
  app.require_subcommand(0, 1);
  add_fft_command(app, team);
  add_devices_command(app, team);
  try {
    app.parse(argc, argv);
    // Checked here so that a misspelt command is named as an unexpected argument.
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command");
  } catch (const CLI::Success& help_or_version) {
    return team.rank() == 0 ? app.exit(help_or_version) : EXIT_SUCCESS;
  } catch (const CLI::ParseError& error) {
    return fail_together(team, std::string{error.what()} + " (see --help)", usage_failure);
  } catch (const Error& error) {
    return fail_together(team, error.what(), EXIT_FAILURE);
  }
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace brickfield::cli

int main(int argc, char** argv) {
  try {
    return brickfield::cli::run(argc, argv);
  } catch (const std::exception& error) {
    // The other ranks may be waiting for this one. Leaving without finalising MPI makes the launcher end them.
    brickfield::cli::report(error.what());
    std::_Exit(EXIT_FAILURE);
  }
}
