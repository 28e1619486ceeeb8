#pragma once

#include <memory>

#include "cpu/kernels.hpp"
#include "plan/pass.hpp"

namespace brickfield::cpu {

/// One transform of a tile, from rows of elements as they lie in memory to other such rows, or to the same.
class Link {
 public:
  struct Call {
    /// Listed by their numbers.
    Rows from;
    Rows to;
    Index rows;
    /// The elements in a row.
    Index width;
    char* memory;
    double scale;
    bool streams;
    Lookahead* ahead;
  };

  virtual ~Link() = default;
  virtual void run(const Call& call) const = 0;

  /// Of `Call::memory`, and of its own tables.
  Index memory_bytes = 0;
  Index table_bytes = 0;
  /// The vectors that it goes over for each row.
  Index work = 0;
  /// Along the rows: how many it takes at once, and the elements that it touches in each however short they are.
  Index rows_at_once = 1;
  Index least_width = 1;
};

/// For the transform along the last axis of a pass.
std::unique_ptr<Link> link_along(const Transform& transform, const Pass& pass, const Kernels& kernels);

/// For any other. A step along its axis adds `row_step` to a row's number.
std::unique_ptr<Link> link_across(const Transform& transform, const Pass& pass, const Kernels& kernels, Index row_step);

}  // namespace brickfield::cpu
