#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/case.hpp"

namespace bench {

inline constexpr const char* our_name = "brickfield";
inline constexpr const char* copy_name = "copy";

/// What became of one case. The maps are keyed by who ran.
struct Result {
  Case job;
  std::map<std::string, double> seconds{};
  std::map<std::string, double> errors{};  ///< Relative L2, against a long-double transform.
  std::map<std::string, std::string> notes{};
  bool failed = false;  ///< Whether brickfield threw or gave a wrong answer.

  /// The best peer's time over ours.
  std::optional<double> ratio() const;

  /// Our time over that of a copy.
  std::optional<double> copies() const;
};

/// The ratios of a set of cases.
struct Summary {
  int cases = 0;
  double mean = 0;  ///< Geometric.
  const Result* worst = nullptr;
};

/// Sums up the results that have a ratio: those whose case is `wanted`, or all.
Summary summarise(const std::vector<Result>& results, const std::function<bool(const Case&)>& wanted = {});

/// The cases of the DFT alone and those with real kinds, each summed up under its name. Empty unless there are both.
std::vector<std::pair<std::string, Summary>> summarise_halves(const std::vector<Result>& results);

}  // namespace bench
