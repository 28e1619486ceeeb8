#include "cpu/coding.hpp"

#include <bit>
#include <cstring>

namespace brickfield::cpu {
namespace {

/// The elements that are converted at once.
constexpr Index chunk = 256;

struct alignas(64) Chunk {
  char bytes[chunk * size_of(c128)];
};

template <std::size_t Bytes>
void copy_elements(char* to, Index to_stride, const char* from, Index from_stride, Index count) {
  for (Index i = 0; i < count; ++i) std::memcpy(to + i * to_stride, from + i * from_stride, Bytes);
}

}  // namespace

void copy_run(char* to, Index to_stride, const char* from, Index from_stride, Index count, Index bytes) {
  constexpr std::array by_size{copy_elements<2>, copy_elements<4>, copy_elements<8>, copy_elements<16>};
  if (to_stride == bytes && from_stride == bytes) {
    std::memcpy(to, from, count * bytes);
  } else {
    by_size[std::countr_zero(static_cast<unsigned>(bytes)) - 1](to, to_stride, from, from_stride, count);
  }
}

Coder::Coder(const View& view, const Kernels& kernels)
    : kernels_(kernels),
      is_planar_(view.encoding.planar),
      pieces_(view.pieces.size()),
      bytes_(size_of(view.type)),
      stored_bytes_(view.element_bytes()),
      numbers_(stored_bytes_ / view.number_bytes()) {
  if (view.encoding.narrow) narrow_ = view.encoding.narrow == f16 ? &kernels.half : &kernels.brain;
}

void Coder::read(char* to, Index to_stride, Planes from, Index from_stride, Index count) const {
  if (stored_bytes_ == bytes_) return copy_run(to, to_stride, from[0], from_stride, count, bytes_);
  Chunk packed;
  for (Index first = 0; first < count; first += chunk, to += chunk * to_stride) {
    const Index some = std::min(chunk, count - first);
    decode(to_stride == bytes_ ? to : packed.bytes, from, first * from_stride, from_stride, some);
    if (to_stride != bytes_) copy_run(to, to_stride, packed.bytes, bytes_, some, bytes_);
  }
}

void Coder::write(Planes to, Index to_stride, const char* from, Index from_stride, Index count) const {
  if (stored_bytes_ == bytes_) return copy_run(to[0], to_stride, from, from_stride, count, bytes_);
  Chunk packed;
  for (Index first = 0; first < count; first += chunk, from += chunk * from_stride) {
    const Index some = std::min(chunk, count - first);
    if (from_stride != bytes_) copy_run(packed.bytes, bytes_, from, from_stride, some, bytes_);
    encode(to, first * to_stride, to_stride, from_stride == bytes_ ? from : packed.bytes, some);
  }
}

void Coder::decode(char* to, Planes from, Index offset, Index stride, Index count) const {
  std::array<Chunk, 2> gathered;
  std::array<Chunk, 2> widened;
  for (std::size_t plane = 0; plane < (is_planar_ ? 2U : 1U); ++plane) {
    char*& numbers = from[plane] += offset;
    if (stride != stored_bytes_) {
      copy_run(gathered[plane].bytes, stored_bytes_, numbers, stride, count, stored_bytes_);
      numbers = gathered[plane].bytes;
    }
    if (narrow_ == nullptr) continue;
    narrow_->decode(is_planar_ ? widened[plane].bytes : to, numbers, count * numbers_);
    numbers = widened[plane].bytes;
  }
  if (is_planar_) kernels_.zip(to, from[0], from[1], count);
}

void Coder::encode(Planes to, Index offset, Index stride, const char* from, Index count) const {
  std::array<Chunk, 2> gathered;
  std::array<Chunk, 2> wide;
  const auto stored = [&](std::size_t plane) {
    return stride == stored_bytes_ ? to[plane] + offset : gathered[plane].bytes;
  };
  const auto computed = [&](std::size_t plane) { return narrow_ != nullptr ? wide[plane].bytes : stored(plane); };
  if (is_planar_) kernels_.unzip(computed(0), computed(1), from, count);
  for (std::size_t plane = 0; plane < (is_planar_ ? 2U : 1U); ++plane) {
    if (narrow_ != nullptr) narrow_->encode(stored(plane), is_planar_ ? wide[plane].bytes : from, count * numbers_);
    if (stride == stored_bytes_) continue;
    copy_run(to[plane] + offset, stride, gathered[plane].bytes, stored_bytes_, count, stored_bytes_);
  }
}

}  // namespace brickfield::cpu
