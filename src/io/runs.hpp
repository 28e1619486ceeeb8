#pragma once

#include <functional>

#include "brickfield/brick.hpp"
#include "io/header.hpp"

namespace brickfield::io {

/// Elements that are consecutive both in a file's array and in a brick's buffer. All three count elements.
struct Run {
  Index in_file = 0;
  Index in_buffer = 0;
  Index length = 0;

  friend bool operator==(const Run&, const Run&) = default;
};

/// Visits the part of `brick` that lies inside a packed array of `shape`, in the file's order. Runs are as long as the
/// brick's strides allow, up to `longest`.
///
/// The brick has its strides and offset filled in, and no negative index.
void for_each_run(const Indices& shape, Order order, const Brick& brick, Index longest,
                  const std::function<void(const Run&)>& visit);

}  // namespace brickfield::io
