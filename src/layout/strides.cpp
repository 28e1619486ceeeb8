#include "layout/strides.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "layout/box.hpp"

namespace brickfield {
namespace {

/// Searches for steps along the axes, largest stride first, that add up to no distance at all.
class AliasSearch {
 public:
  AliasSearch(const Indices& extents, const Indices& strides)
      : extents_(extents), strides_(strides), order_(memory_order(extents, strides)), steps_(extents.size()) {
    reach_.resize(order_.size() + 1);
    for (std::size_t i = order_.size(); i-- > 0;) {
      reach_[i] = reach_[i + 1] + (extents[order_[i]] - 1) * std::abs(strides[order_[i]]);
    }
  }

  std::optional<Indices> run() {
    if (!search(0, 0, false)) return std::nullopt;
    return budget_ < 0 ? Indices(steps_.size()) : steps_;
  }

 private:
  bool search(std::size_t level, Index distance, bool moved) {
    if (level == order_.size()) return moved && distance == 0;
    const int axis = order_[level];
    const Index stride = std::abs(strides_[axis]);
    Index least = moved ? 1 - extents_[axis] : 0;
    Index most = extents_[axis] - 1;
    if (stride != 0) {  // Stay where the later axes can lead back.
      least = std::max(least, ceil_div(-reach_[level + 1] - distance, stride));
      most = std::min(most, -ceil_div(distance - reach_[level + 1], stride));
    }
    for (Index step = least; step <= most; ++step) {
      steps_[axis] = strides_[axis] < 0 ? -step : step;
      if (--budget_ < 0 || search(level + 1, distance + step * stride, moved || step != 0)) return true;
    }
    return false;
  }

  const Indices& extents_;
  const Indices& strides_;
  std::vector<int> order_;
  Indices steps_;
  Indices reach_;
  Index budget_ = 1'000'000;
};

}  // namespace

std::vector<int> c_order(std::size_t count) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

std::vector<int> memory_order(const Indices& extents, const Indices& strides) {
  std::vector<int> order = c_order(extents.size());
  const auto key = [&](int a) { return std::pair{extents[a] <= 1, extents[a] <= 1 ? 0 : std::abs(strides[a])}; };
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return key(a) > key(b); });
  return order;
}

Indices packed_strides(const Indices& extents, const std::vector<int>& order, Index unit) {
  Indices strides(extents.size());
  for (auto axis = order.rbegin(); axis != order.rend(); ++axis) {
    strides[*axis] = unit;
    unit *= std::max<Index>(extents[*axis], 1);
  }
  return strides;
}

std::optional<Indices> find_alias(const Indices& extents, const Indices& strides) {
  if (product(extents) == 0) return std::nullopt;
  return AliasSearch(extents, strides).run();
}

}  // namespace brickfield
