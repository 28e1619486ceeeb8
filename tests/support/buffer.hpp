#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "brickfield/device.hpp"
#include "brickfield/type.hpp"
#include "support/values.hpp"

namespace brickfield::test {

/// The element at `position` in host memory of any alignment.
Complex load(const void* buffer, Type type, Index position);
void store(void* buffer, Type type, Index position, const Complex& value);

/// What an element of this type holds once `value` is stored in it: each part is rounded to the nearest.
Complex rounded(const Complex& value, Type type);

/// A host image of one brick's buffer and of a margin on each side, filled with canaries.
///
/// A canary is a signalling NaN in single precision and about 1e306 in double, and varies with its place and with
/// `salt`. So reading one spoils the result, and moving one or computing with it changes the image.
class Buffer {
 public:
  /// `bytes` bytes that start `misalignment` bytes past a 64-byte boundary.
  Buffer(Device device, Index bytes, Index misalignment, std::uint32_t salt);

  Device device() const { return device_; }

  /// The whole image, margins included.
  void* image() { return lines_.data(); }
  Index image_bytes() const { return static_cast<Index>(lines_.size() * sizeof(Line)); }

  /// The buffer within the image.
  std::byte* contents() { return reinterpret_cast<std::byte*>(lines_.data()) + start_; }
  const std::byte* contents() const { return reinterpret_cast<const std::byte*>(lines_.data()) + start_; }

  /// Makes `pointer()` refer to a copy of the image elsewhere, such as on a GPU.
  void relocate(void* copy) { copy_ = static_cast<std::byte*>(copy); }

  /// What to pass to a plan: null if the buffer has no bytes.
  void* pointer();

  /// The first byte in which two images of one size differ, counted from the start of the buffer.
  std::optional<Index> first_difference(const Buffer& other) const;

 private:
  struct alignas(64) Line {
    std::array<std::uint32_t, 16> words;
  };

  Device device_;
  Index bytes_;
  Index start_;
  std::vector<Line> lines_;
  std::byte* copy_ = nullptr;
};

}  // namespace brickfield::test
