#include "support/buffer.hpp"

#include <algorithm>
#include <cstring>

#include "support/half.hpp"

namespace brickfield::test {
namespace {

constexpr Index margin = 512;

template <class Stored>
Stored read(const std::byte* from) {
  Stored value = 0;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class Stored>
void write(std::byte* to, Stored value) {
  std::memcpy(to, &value, sizeof value);
}

long double load_part(const std::byte* from, Type type) {
  if (is_half(type)) return from_half(read<std::uint16_t>(from), type);
  return real_of(type) == f32 ? read<float>(from) : read<double>(from);
}

void store_part(std::byte* to, Type type, long double part) {
  if (is_half(type)) {
    write(to, to_half(part, type));
  } else if (real_of(type) == f32) {
    write(to, static_cast<float>(part));
  } else {
    write(to, static_cast<double>(part));
  }
}

}  // namespace

Complex load(const void* buffer, Type type, Index position) {
  const std::byte* from = static_cast<const std::byte*>(buffer) + position * size_of(type);
  return {load_part(from, type), is_complex(type) ? load_part(from + size_of(real_of(type)), type) : 0};
}

void store(void* buffer, Type type, Index position, const Complex& value) {
  std::byte* to = static_cast<std::byte*>(buffer) + position * size_of(type);
  store_part(to, type, value.real());
  if (is_complex(type)) store_part(to + size_of(real_of(type)), type, value.imag());
}

Complex rounded(const Complex& value, Type type) {
  std::array<std::byte, size_of(c128)> element{};
  store(element.data(), type, 0, value);
  return load(element.data(), type, 0);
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
