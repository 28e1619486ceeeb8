#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/arena.hpp"
#include "harness/result.hpp"
#include "harness/settings.hpp"

namespace bench {

/// Everything that is known of a run so far.
struct Sheet {
  const Settings& settings;
  const Arena& arena;
  std::string command;
  std::vector<std::string> columns{};             ///< The names that results hold times for, but for the copy.
  std::map<std::string, std::string> versions{};  ///< Of each peer that was loaded.
  std::map<std::string, std::string> missing{};   ///< Why each of the others was not.
  std::vector<Result> results{};
};

/// The table on standard output, in three parts.
void print_heading(const Sheet& sheet);
void print_result(const Sheet& sheet, const Result& result);
void print_summary(const Sheet& sheet);

/// Replaces the file that `Settings::json` names.
void write_json(const Sheet& sheet);

}  // namespace bench
