#pragma once

#include <array>
#include <span>

#include "cpu/kernels.hpp"
#include "plan/view.hpp"

namespace brickfield::cpu {

/// Copies `count` elements of 2, 4, 8 or 16 `bytes`.
void copy_run(char* to, Index to_stride, const char* from, Index from_stride, Index count, Index bytes);

/// Moves runs of elements between a view, however it stores them, and memory that has them as they are computed.
class Coder {
 public:
  /// Where an element lies. Only a planar view has a second plane.
  using Planes = std::array<char*, 2>;

  Coder(const View& view, const Kernels& kernels);

  /// Of the element so many bytes into a piece's buffer.
  Planes at(std::span<char* const> buffers, std::size_t piece, Index offset) const {
    return {buffers[piece] + offset, is_planar_ ? buffers[pieces_ + piece] + offset : nullptr};
  }

  void read(char* to, Index to_stride, Planes from, Index from_stride, Index count) const;
  void write(Planes to, Index to_stride, const char* from, Index from_stride, Index count) const;

 private:
  void decode(char* to, Planes from, Index offset, Index stride, Index count) const;
  void encode(Planes to, Index offset, Index stride, const char* from, Index count) const;

  const Kernels& kernels_;
  /// Null unless the numbers are narrow.
  const Kernels::Narrow* narrow_ = nullptr;
  bool is_planar_;
  std::size_t pieces_;
  /// Of an element as it is computed, and in one plane; and the numbers that it has there.
  Index bytes_;
  Index stored_bytes_;
  Index numbers_;
};

}  // namespace brickfield::cpu
