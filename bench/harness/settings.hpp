#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "harness/rows.hpp"

namespace bench {

/// The command line. `--help` explains each member.
struct Settings {
  Row row{};  ///< Without `--row`, a nameless one.
  std::vector<Case> cases;
  bool altered = false;  ///< Whether options have changed the row's cases, thread counts or peers.
  std::uint64_t seed = 1;
  std::vector<std::string> peers;
  std::string memory = "aligned";
  double budget = 0.25;
  Index accuracy_points = Index{1} << 21;
  bool check = true;
  bool describe = false;
  bool list = false;
  bool time_commit = false;
  std::string json;
  std::optional<double> fftw_time_limit;
  std::string wisdom;
  std::string mkl;
  std::string ducc0;
  std::string python = "python3";
  std::string cupy;
};

/// The settings, or the exit status after printing help or a complaint.
std::variant<Settings, int> parse_settings(int argc, char** argv, Scope scope, const std::vector<std::string>& peers);

}  // namespace bench
