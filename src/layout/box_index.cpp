#include "layout/box_index.hpp"

#include <algorithm>
#include <tuple>

namespace brickfield {

BoxIndex::BoxIndex(const std::vector<Box>& boxes) {
  std::vector<int> items;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    if (!boxes[i].empty()) items.push_back(static_cast<int>(i));
  }
  nodes_.reserve(2 * items.size());
  if (!items.empty()) add(boxes, items.data(), items.data() + items.size());
}

void BoxIndex::add(const std::vector<Box>& boxes, int* first, int* last) {
  const std::size_t self = nodes_.size();
  nodes_.push_back({boxes[*first], last - first == 1 ? *first : -1, 0});
  if (last - first > 1) {
    Box& bounds = nodes_[self].bounds;
    int axis = 0;  // The axis along which the most boxes fit side by side.
    double most = 0;
    for (int a = 0; a < bounds.axes(); ++a) {
      double lengths = 0;
      for (const int* item = first; item != last; ++item) {
        bounds.lower[a] = std::min(bounds.lower[a], boxes[*item].lower[a]);
        bounds.upper[a] = std::max(bounds.upper[a], boxes[*item].upper[a]);
        lengths += static_cast<double>(boxes[*item].extent(a));
      }
      const double fit = static_cast<double>(bounds.extent(a)) / lengths;
      if (fit > most) std::tie(most, axis) = std::pair{fit, a};
    }
    int* middle = first + (last - first) / 2;
    if (bounds.axes() > 0) {
      std::nth_element(first, middle, last, [&](int a, int b) {
        return std::tie(boxes[a].lower[axis], boxes[a].lower) < std::tie(boxes[b].lower[axis], boxes[b].lower);
      });
    }
    add(boxes, first, middle);
    add(boxes, middle, last);
  }
  nodes_[self].after = nodes_.size();
}

std::vector<int> BoxIndex::find(const Box& box) const {
  std::vector<int> found;
  each(box, [&](int item) { found.push_back(item); });
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace brickfield
