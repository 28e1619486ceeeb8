#pragma once

#include <CLI/App.hpp>

#include "brickfield/team.hpp"

namespace brickfield::cli {

// Each of these adds a subcommand that runs on all of `team`. A subcommand throws `Error` only when every rank throws
// the same one; any other exception is one rank's alone.

void add_devices_command(CLI::App& app, const Team& team);
void add_fft_command(CLI::App& app, const Team& team);

}  // namespace brickfield::cli
