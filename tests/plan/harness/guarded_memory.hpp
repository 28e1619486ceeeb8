#pragma once

#include <cstring>

#include "support/buffer.hpp"

namespace brickfield::test {

/// Workspace that starts as canaries, so that reading what was never written spoils a result.
class GuardedMemory {
 public:
  explicit GuardedMemory(Index bytes) : bytes_(bytes), buffer_(fresh()) {}

  char* data() { return reinterpret_cast<char*>(buffer_.contents()); }

  /// Whether nothing was stored just before or after it.
  bool margins_are_intact() const {
    Buffer allowed = fresh();
    std::memcpy(allowed.contents(), buffer_.contents(), bytes_);
    return !buffer_.first_difference(allowed);
  }

 private:
  Buffer fresh() const { return {host, bytes_, 0, 1}; }

  Index bytes_;
  Buffer buffer_;
};

}  // namespace brickfield::test
