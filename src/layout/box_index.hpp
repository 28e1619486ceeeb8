#pragma once

#include <vector>

#include "layout/box.hpp"

namespace brickfield {

/// Finds the boxes that overlap a given one, in time that grows with their number and not with the number of all.
class BoxIndex {
 public:
  BoxIndex() = default;
  explicit BoxIndex(const std::vector<Box>& boxes);

  /// Indexes the member `box` of each item.
  template <class Item>
  static BoxIndex of(const std::vector<Item>& items) {
    std::vector<Box> boxes;
    boxes.reserve(items.size());
    for (const Item& item : items) boxes.push_back(item.box);
    return BoxIndex(boxes);
  }

  /// Calls `visit` with the number of each box that overlaps `box`, in no particular order. Allocates nothing.
  template <class Bounds, class Visit>
  void each(const Bounds& box, const Visit& visit) const {
    for (std::size_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at];
      const bool hit = overlap(node.bounds, box);
      if (hit && node.item >= 0) visit(node.item);
      at = hit ? at + 1 : node.after;
    }
  }

  /// The same numbers, in increasing order.
  std::vector<int> find(const Box& box) const;

 private:
  /// A tree of bounding boxes, parents before their children.
  struct Node {
    Box bounds;
    int item;           ///< -1 in an inner node.
    std::size_t after;  ///< The first node that is not below this one.
  };

  void add(const std::vector<Box>& boxes, int* first, int* last);

  std::vector<Node> nodes_;
};

}  // namespace brickfield
