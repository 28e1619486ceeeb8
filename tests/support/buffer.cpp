#include "support/buffer.hpp"

#include <algorithm>
#include <cstring>

namespace brickfield::test {
namespace {

constexpr Index margin = 512;

template <class Real>
Complex load_as(const std::byte* from, bool complex) {
  Real real = 0;
  Real imaginary = 0;
  std::memcpy(&real, from, sizeof(Real));
  if (complex) std::memcpy(&imaginary, from + sizeof(Real), sizeof(Real));
  return {real, imaginary};
}

template <class Real>
void store_as(std::byte* to, bool complex, const Complex& value) {
  const auto real = static_cast<Real>(value.real());
  const auto imaginary = static_cast<Real>(value.imag());
  std::memcpy(to, &real, sizeof(Real));
  if (complex) std::memcpy(to + sizeof(Real), &imaginary, sizeof(Real));
}

}  // namespace

Complex load(const void* buffer, Type type, Index position) {
  const std::byte* from = static_cast<const std::byte*>(buffer) + position * size_of(type);
  return real_of(type) == f32 ? load_as<float>(from, is_complex(type)) : load_as<double>(from, is_complex(type));
}

void store(void* buffer, Type type, Index position, const Complex& value) {
  std::byte* to = static_cast<std::byte*>(buffer) + position * size_of(type);
  if (real_of(type) == f32) {
    store_as<float>(to, is_complex(type), value);
  } else {
    store_as<double>(to, is_complex(type), value);
  }
}

Buffer::Buffer(Device device, Index bytes, Index misalignment, std::uint32_t salt)
    : device_(device), bytes_(bytes), start_(margin + misalignment), lines_((start_ + bytes + margin) / sizeof(Line)) {
  std::uint32_t place = salt * 0x9e3779b1U;
  for (Line& line : lines_) {
    for (std::uint32_t& word : line.words) word = 0x7f800001U | ((2 * place++) & 0x003fffffU);
  }
}

void* Buffer::pointer() {
  if (bytes_ == 0) return nullptr;
  return copy_ != nullptr ? copy_ + start_ : contents();
}

std::optional<Index> Buffer::first_difference(const Buffer& other) const {
  const std::byte* mine = contents() - start_;
  const std::byte* theirs = other.contents() - other.start_;
  if (std::memcmp(mine, theirs, image_bytes()) == 0) return std::nullopt;
  return std::mismatch(mine, mine + image_bytes(), theirs).first - contents();
}

}  // namespace brickfield::test
