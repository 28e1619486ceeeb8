#include "io/share.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace brickfield::io {
namespace {

/// A system call takes about as long as this many elements.
constexpr double elements_per_call = 1024;

/// A faster axis is cut only if that brings the cost below this fraction.
constexpr double worthwhile = 0.9;

/// The time that the largest share takes, in elements, when each axis is cut into so many `parts`.
double cost(const Indices& shape, const std::vector<std::size_t>& axes, const Indices& parts) {
  double elements = 1;
  double runs = 1;
  for (const std::size_t axis : axes) {
    if (parts[axis] > 1) runs = elements;
    const Index widest = (shape[axis] + parts[axis] - 1) / parts[axis];
    elements *= static_cast<double>(widest);
  }
  return elements + (elements_per_call * runs);
}

Indices prime_factors_descending(Index number) {
  Indices factors;
  for (Index factor = 2; number > 1; ++factor) {
    for (; number % factor == 0; number /= factor) factors.insert(factors.begin(), factor);
  }
  return factors;
}

/// Gives each prime factor of `ranks` to the axis where it does most good.
Indices process_grid(const Indices& shape, const std::vector<std::size_t>& axes, int ranks) {
  Indices parts(shape.size(), 1);
  for (const Index factor : prime_factors_descending(ranks)) {
    Indices best = parts;
    double best_cost = std::numeric_limits<double>::infinity();
    for (const std::size_t axis : axes) {
      Indices trial = parts;
      trial[axis] *= factor;
      const double trial_cost = cost(shape, axes, trial);
      if (trial_cost >= worthwhile * best_cost) continue;
      best = trial;
      best_cost = trial_cost;
    }
    parts = best;
  }
  return parts;
}

}  // namespace

Brick share_of(const Indices& shape, Order order, int rank, int ranks) {
  const std::vector<std::size_t> axes = slowest_first(shape.size(), order);
  const Indices parts = process_grid(shape, axes, ranks);
  const Indices rank_strides = packed_strides(parts, order);
  Brick brick{.lower = shape, .upper = shape, .offset = 0};
  Indices extents(shape.size());
  for (const std::size_t axis : axes) {
    const Index part = rank / rank_strides[axis] % parts[axis];
    const Index width = shape[axis] / parts[axis];
    const Index wider_parts = shape[axis] % parts[axis];
    extents[axis] = width + (part < wider_parts ? 1 : 0);
    brick.lower[axis] = (part * width) + std::min(part, wider_parts);
    brick.upper[axis] = brick.lower[axis] + extents[axis];
  }
  brick.strides = packed_strides(extents, order);
  return brick;
}

}  // namespace brickfield::io
