#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bench {

std::filesystem::path own_executable();

/// The hardware threads that this process may use.
int core_count();

std::string processor_name();

/// The variables that steer brickfield, OpenMP or MKL, as `NAME=value`.
std::vector<std::string> steering_variables();

}  // namespace bench
