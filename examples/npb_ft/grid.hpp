#pragma once

#include <brickfield/brickfield.hpp>
#include <functional>
#include <vector>

#include "problem.hpp"

namespace npb {

namespace bf = brickfield;

/// A point of the grid. Fields list their axes as (z, y, x), since x runs fastest.
struct Point {
  bf::Index x;
  bf::Index y;
  bf::Index z;
};

/// Consecutive points along x that this process holds.
struct Row {
  Point first;
  bf::Index length;
  Complex* data;
  bf::Index stride;

  Complex& operator[](bf::Index i) const { return data[i * stride]; }
};

/// Complex values on a field, which the host can work on wherever they lie: a brick on a GPU has a copy on the host.
class Grid {
 public:
  /// Collective.
  explicit Grid(const bf::Field& field);

  const bf::Array& array() const { return array_; }

  /// Brings the host's copies up to date after a transform.
  void download();

  /// Lets `change` work on each row, and sends the result to the bricks' devices.
  void update(const std::function<void(const Row&)>& change);

  /// The sum of the values at these points, over all processes. Collective.
  Complex sum(const std::vector<Point>& points);

 private:
  Complex* on_host(std::size_t brick);

  bf::Array array_;
  std::vector<std::vector<Complex>> copies_;  // Empty for a brick in host memory.
};

}  // namespace npb
