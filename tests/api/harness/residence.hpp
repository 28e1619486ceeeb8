#pragma once

#include <utility>
#include <vector>

#include "brickfield/brickfield.hpp"
#include "support/buffer.hpp"

namespace brickfield::test {

/// Keeps buffers on their devices for a run.
class Residence {
 public:
  /// Copies each image that does not belong on the host to its device, where its `pointer()` then leads.
  void move_in(std::vector<Buffer>& buffers) {
    for (Buffer& buffer : buffers) {
      if (buffer.device() == host) continue;
      Array copy(Field::whole({buffer.image_bytes() / size_of(f32)}, Team::self(), {.device = buffer.device()}), f32);
      copy.write(0, buffer.image());
      buffer.relocate(copy.data());
      copies_.emplace_back(&buffer, std::move(copy));
    }
  }

  /// Brings all images back.
  void move_out() {
    for (const auto& [buffer, copy] : copies_) {
      copy.read(0, buffer->image());
      buffer->relocate(nullptr);
    }
    copies_.clear();
  }

 private:
  std::vector<std::pair<Buffer*, Array>> copies_;
};

}  // namespace brickfield::test
