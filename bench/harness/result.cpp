#include "harness/result.hpp"

#include <cmath>

namespace bench {

std::optional<double> Result::ratio() const {
  std::optional<double> best;
  for (const auto& [name, time] : seconds) {
    if (name != our_name && name != copy_name && (!best || time < *best)) best = time;
  }
  if (!best || !seconds.contains(our_name)) return {};
  return *best / seconds.at(our_name);
}

std::optional<double> Result::copies() const {
  if (!seconds.contains(our_name) || !seconds.contains(copy_name)) return {};
  return seconds.at(our_name) / seconds.at(copy_name);
}

Summary summarise(const std::vector<Result>& results, const std::function<bool(const Case&)>& wanted) {
  Summary summary;
  double logarithms = 0;
  for (const Result& result : results) {
    if (!result.ratio() || (wanted && !wanted(result.job))) continue;
    logarithms += std::log(*result.ratio());
    summary.mean = std::exp(logarithms / ++summary.cases);
    if (summary.worst == nullptr || *result.ratio() < *summary.worst->ratio()) summary.worst = &result;
  }
  return summary;
}

std::vector<std::pair<std::string, Summary>> summarise_halves(const std::vector<Result>& results) {
  const Summary dft = summarise(results, std::not_fn(&Case::has_real_kind));
  const Summary real = summarise(results, &Case::has_real_kind);
  if (dft.cases == 0 || real.cases == 0) return {};
  return {{"DFT", dft}, {"real kinds", real}};
}

}  // namespace bench
