#include "plan/spread.hpp"

#include <algorithm>

#include "plan/recipe.hpp"

namespace brickfield {
namespace {

double largest_share(const Indices& shape, const Indices& counts) {
  return static_cast<double>(grid_box(shape, counts, 0).volume());
}

/// Slabs, pencils of every proportion, and as many cuts as short axes need.
std::vector<Indices> candidates(const Indices& shape, const std::vector<int>& axes, Index workers) {
  const Indices uncut(shape.size(), 1);
  std::vector<Indices> grids{uncut};
  Index left = workers;
  for (const int axis : axes) {
    grids[0][axis] = std::min(shape[axis], left);
    left /= grids[0][axis];
  }
  const Indices factors = divisors(workers);
  for (std::size_t i = 0; i < axes.size(); ++i) {
    grids.push_back(uncut);
    grids.back()[axes[i]] = std::min(shape[axes[i]], workers);
    for (std::size_t j = i + 1; j < axes.size(); ++j) {
      for (const Index factor : factors) {
        Indices& grid = grids.emplace_back(uncut);
        grid[axes[i]] = std::min(shape[axes[i]], factor);
        grid[axes[j]] = std::min(shape[axes[j]], workers / factor);
      }
    }
  }
  return grids;
}

}  // namespace

Spread spread(const Indices& shape, const std::vector<int>& axes, const std::vector<Worker>& workers) {
  const auto score = [&](const Indices& counts) {
    // Cuts across faster axes shorten the runs that passes read and write.
    double penalty = 1;
    for (std::size_t i = 0; i < axes.size(); ++i) penalty += i > 0 && counts[axes[i]] > 1 ? 0.12 : 0;
    return largest_share(shape, counts) * penalty;
  };
  const std::vector<Indices> grids = candidates(shape, axes, std::ssize(workers));
  const Indices& counts = *std::min_element(grids.begin(), grids.end(),
                                            [&](const Indices& a, const Indices& b) { return score(a) < score(b); });
  Spread result{
      {}, static_cast<double>(product(shape)) / static_cast<double>(workers.size()) / largest_share(shape, counts)};
  for (Index i = 0; i < product(counts); ++i) result.shares.push_back({grid_box(shape, counts, i), workers[i]});
  return result;
}

}  // namespace brickfield
