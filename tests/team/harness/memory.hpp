#pragma once

#include <cstring>
#include <memory>
#include <vector>

#include "brickfield/brickfield.hpp"
#include "support/random.hpp"

// Memory on the host or a GPU, read and written without the library's help.
namespace brickfield::test {

using Bytes = std::vector<unsigned char>;

Bytes draw_bytes(Random& random, Index count);
Bytes draw_bytes(Seed seed, Index count);

/// Copies `count` bytes from one image into another.
void paste(Bytes& to, Index to_offset, const Bytes& from, Index from_offset, Index count);

template <class T>
void set_value(Bytes& image, Index offset, T value) {
  std::memcpy(&image.at(offset), &value, sizeof value);
}

template <class T>
T value_at(const Bytes& image, Index offset) {
  T value{};
  std::memcpy(&value, &image.at(offset), sizeof value);
  return value;
}

/// Expects the two to be equal, and otherwise names the first byte that differs.
void expect_same(const Bytes& actual, const Bytes& expected);

/// A copy of which one side is on `device`, and the other on the host. It is complete on return.
void copy_bytes(void* to, const void* from, Index count, Device device);

/// Memory of this process.
struct Area {
  Area(const Symmetric& memory)
      : data(static_cast<char*>(memory.data())), bytes(memory.bytes()), device(memory.device()) {}

  /// A new buffer of its own.
  Area(const Bytes& contents, Device where);

  Bytes read() const;
  void write(const Bytes& contents) const;

  char* data = nullptr;
  Index bytes;
  Device device;

 private:
  std::shared_ptr<void> owned_;
};

/// Memory with these contents on this rank, ready for the others. Expects the back end that the environment asks for.
Symmetric symmetric_with(const Team& team, const Bytes& contents, Device device);

}  // namespace brickfield::test
