#pragma once

#include <string>

#include "brickfield/brick.hpp"
#include "io/file.hpp"
#include "io/header.hpp"

namespace brickfield::io {

/// A .npy or MRC file, told apart by its contents, from which any brick can be read.
class Reader {
 public:
  /// Throws unless the file holds the whole of an array of numbers.
  explicit Reader(const std::string& path);

  const Header& header() const { return header_; }

  /// Converts the brick's elements to `type` and stores them in host memory. Where the brick reaches beyond the array,
  /// the buffer is left as it was. Fastest when the brick's strides are in the file's order.
  void read(const Brick& brick, Type type, void* buffer) const;

 private:
  File file_;
  Header header_;
};

}  // namespace brickfield::io
