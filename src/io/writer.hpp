#pragma once

#include <string>

#include "brickfield/brick.hpp"
#include "io/file.hpp"

namespace brickfield::io {

/// Writes parts of a .npy file in C order. Processes may each have a writer of the same file, for different parts.
class Writer {
 public:
  Writer(File file, Indices shape, Type type);

  /// One of the writers does this, at any time.
  void write_header() const;

  /// Writes a brick from host memory. Fastest when it is packed in C order.
  void write(const Brick& brick, const void* buffer) const;

  /// Returns once this writer's parts are on the disk.
  void finish() const { file_.sync(); }

 private:
  File file_;
  Indices shape_;
  Type type_;
  std::string preamble_;
};

}  // namespace brickfield::io
