#pragma once

#include <string>
#include <vector>

#include "harness/arena.hpp"
#include "harness/result.hpp"

namespace bench {

/// What `time_planning` measures: the first plan of a process with an empty kernel cache ("cold") and with a full one
/// ("warm"), and the same plan made once more ("again").
inline const std::vector<std::string> planning_columns{"cold", "warm", "again"};

/// Times `commit` in fresh processes, each of which runs this program with `--time-commit`.
Result time_planning(const Case& job);

/// Commits the case twice, and prints the seconds that each took.
void print_commit_seconds(const Case& job, const Arena& arena);

}  // namespace bench
