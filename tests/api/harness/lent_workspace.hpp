#pragma once

#include <vector>

#include "brickfield/brickfield.hpp"
#include "support/buffer.hpp"
#include "support/random.hpp"

namespace brickfield::test {

/// Exactly the external workspace of a plan on each device, at any alignment, full of canaries and between more of
/// them.
class LentWorkspace {
 public:
  LentWorkspace(const Description& description, Seed seed);

  std::vector<Buffer>& buffers() { return buffers_; }

  /// What to pass to a run.
  std::vector<WorkArea> areas();

  /// Whether any byte has changed.
  bool was_written() const;

  /// Whether a byte before or after an area has changed.
  bool overflowed() const;

 private:
  Indices bytes_;
  std::vector<Buffer> buffers_;
  std::vector<Buffer> before_;
};

}  // namespace brickfield::test
