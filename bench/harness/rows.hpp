#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/draw.hpp"

namespace bench {

/// What a benchmark program measures.
enum class Scope { cpu, mpi, gpu };

/// The three sources of a row's cases.
struct Mix {
  std::vector<std::string> powers_of_two{};
  std::vector<std::string> users_sizes{};
  std::vector<Family> drawn{};
};

/// A set of cases that is summed up in one ratio.
struct Row {
  std::string name;
  std::string title;
  std::vector<Scope> scopes;
  Mix dft{};
  Mix real_kinds{};
  std::vector<std::string> peers{};  ///< Default: all of the program's.
  bool one_thread_only = false;
  bool times_planning = false;

  /// The row's cases, as `parse_cases` reads them.
  std::vector<std::string> cases(std::uint64_t seed) const;
};

/// The rows that a program can run.
std::vector<Row> rows_of(Scope scope);

}  // namespace bench
