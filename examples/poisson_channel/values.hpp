#pragma once

#include <brickfield/brickfield.hpp>
#include <optional>
#include <vector>

#include "channel.hpp"

namespace poisson {

namespace bf = brickfield;

/// The numbers in this rank's one brick of a field. The host works on a vector, of which a GPU holds a copy.
template <class T>
class Values {
 public:
  /// Sets all to `initial`, ghost cells too. Collective.
  Values(const bf::Field& field, bf::Type type, T initial = {})
      : brick_(field.bricks().at(0)), on_host_(brick_.buffer_size(), initial) {
    if (brick_.device.is_gpu()) on_gpu_.emplace(field, type);
  }

  const bf::Brick& brick() const { return brick_; }
  const std::vector<T>& with_ghosts() const { return on_host_; }

  /// The value at a global index.
  T& operator[](const Point& point) {
    Index position = *brick_.offset;
    for (int axis = 0; axis < 3; ++axis) position += (point[axis] - brick_.lower[axis]) * brick_.strides[axis];
    return on_host_[position];
  }

  /// Calls `visit(point, value)` on all but the ghost cells.
  template <class Visit>
  void for_each(const Visit& visit) {
    for (Index z = brick_.lower[2]; z < brick_.upper[2]; ++z) {
      for (Index y = brick_.lower[1]; y < brick_.upper[1]; ++y) {
        for (Index x = brick_.lower[0]; x < brick_.upper[0]; ++x) visit(Point{x, y, z}, (*this)[{x, y, z}]);
      }
    }
  }

  /// What a plan reads and writes.
  void* buffer() { return on_gpu_ ? on_gpu_->data() : on_host_.data(); }

  void upload() {
    if (on_gpu_ && !on_host_.empty()) on_gpu_->write(0, on_host_.data());
  }

  void download() {
    if (on_gpu_ && !on_host_.empty()) on_gpu_->read(0, on_host_.data());
  }

 private:
  bf::Brick brick_;
  std::vector<T> on_host_;
  std::optional<bf::Array> on_gpu_;
};

}  // namespace poisson
