#include "cpu/twiddles.hpp"

#include "device/host_memory.hpp"

namespace brickfield::cpu {

Twiddles::Twiddles(const Pass& pass, const Kernels& kernels, const std::vector<int>& across,
                   const std::vector<std::int32_t>& rows, bool in_lanes)
    : kernels_(kernels),
      twiddle_(pass.twiddle.value()),
      type_(pass.target.type),
      inverse_(pass.inverse),
      in_lanes_(in_lanes),
      scale_(in_lanes ? 1 : pass.scale),
      width_(pass.tile.back()),
      roots_(twiddle_.order) {
  Index weight = 1;
  for (auto axis = across.rbegin(); *axis != twiddle_.axis; ++axis) weight *= pass.tile[*axis];
  for (const std::int32_t row : rows)
    frequencies_.push_back(static_cast<std::int32_t>(row / weight % pass.tile[twiddle_.axis]));
  if (!in_lanes) return;
  const Index bytes = memory_bytes() * width_;
  along_rows_memory_ = allocate_pages(bytes);
  along_rows_ = {static_cast<char*>(along_rows_memory_.get()), static_cast<std::size_t>(bytes)};
  for (Index i = 0; i < std::ssize(rows); ++i) {
    for (Index column = 0; column < width_; ++column) {
      const Index slot = i / kernels.split.lanes * width_ + column;
      write(along_rows_.data(), slot * kernels.split.lanes + i % kernels.split.lanes,
            frequencies_[i] * column * twiddle_.weights.back(), 1);
    }
  }
}

void Twiddles::write(char* table, Index i, Index exponent, long double scale) const {
  const Index part = size_of(real_of(type_));
  const Exact value = roots_(exponent) * scale;
  // The lanes are a power of two.
  const Index lane = in_lanes_ ? i & (kernels_.split.lanes - 1) : 0;
  write_number(table + (2 * i - lane) * part, in_lanes_ ? kernels_.vector_bytes : part,
               inverse_ ? std::conj(value) : value, type_);
}

void Twiddles::prepare(const Window& window, char* memory, Index& known) const {
  Index position = twiddle_.bias;
  for (std::size_t a = 0; a < twiddle_.weights.size(); ++a) position += window.lower[a] * twiddle_.weights[a];
  if (position == known) return;
  known = position;
  for (Index i = 0; i < std::ssize(frequencies_); ++i) write(memory, i, frequencies_[i] * position, scale_);
}

Index Twiddles::table_bytes() const {
  return bytes_in(frequencies_) + bytes_in(roots_.coarse) + bytes_in(roots_.fine) + std::ssize(along_rows_);
}

}  // namespace brickfield::cpu
