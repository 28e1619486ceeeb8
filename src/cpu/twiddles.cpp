#include "cpu/twiddles.hpp"

#include <cstring>
#include <utility>

#include "device/host_memory.hpp"

namespace brickfield::cpu {

Twiddles::Twiddles(const Pass& pass, const Kernels& kernels, const std::vector<int>& across,
                   const std::vector<std::int32_t>& rows, bool in_lanes)
    : kernels_(kernels),
      twiddle_(pass.twiddle.value()),
      type_(pass.target.type),

      in_lanes_(in_lanes),
      scale_(in_lanes ? 1 : pass.scale),
      width_(pass.tile.back()),
      shift_(Roots::shift_for(twiddle_.order)) {
  Index weight = 1;
  for (auto axis = across.rbegin(); *axis != twiddle_.axis; ++axis) weight *= pass.tile[*axis];
  for (const std::int32_t row : rows)
    frequencies_.push_back(static_cast<std::int32_t>(row / weight % pass.tile[twiddle_.axis]));
  const Roots roots(twiddle_.order);
  const auto directed = [&](Exact value) { return std::complex<double>(pass.inverse ? std::conj(value) : value); };
  for (const Exact& value : roots.coarse) coarse_.push_back(directed(value));
  for (const Exact& value : roots.fine) fine_.push_back(directed(value - 1.0L));
  if (!in_lanes) return;

  const Index slot_bytes = kernels.split.slot_bytes;
  along_rows_ = allocate_pages(memory_bytes() * width_);
  std::vector<double> column(memory_bytes() / sizeof(double));
  char* const slots = reinterpret_cast<char*>(column.data());
  for (Index c = 0; c < width_; ++c) {
    write(slots, c * twiddle_.weights.back(), 1);
    for (Index group = 0; group * slot_bytes < memory_bytes(); ++group) {
      std::memcpy(along_rows(group) + c * slot_bytes, slots + group * slot_bytes, slot_bytes);
    }
  }
}

std::complex<double> Twiddles::root(Index exponent) const {
  const std::complex<double> a = coarse_[exponent >> shift_];
  const std::complex<double> b = fine_[exponent & ((Index{1} << shift_) - 1)];
  return {a.real() + (a.real() * b.real() - a.imag() * b.imag()),
          a.imag() + (a.real() * b.imag() + a.imag() * b.real())};
}

template <class T>
void Twiddles::write_as(char* table, Index position, double scale) const {
  auto* const parts = reinterpret_cast<T*>(table);
  const Index lanes = in_lanes_ ? kernels_.split.lanes : 1;
  for (Index i = 0; i < std::ssize(frequencies_); ++i) {
    const std::complex<double> value = root(frequencies_[i] * position) * scale;
    const Index lane = i & (lanes - 1);
    parts[2 * i - lane] = static_cast<T>(value.real());
    parts[2 * i - lane + lanes] = static_cast<T>(value.imag());
  }
}

void Twiddles::write(char* table, Index position, double scale) const {
  return type_ == c64 ? write_as<float>(table, position, scale) : write_as<double>(table, position, scale);
}

void Twiddles::prepare(const Window& window, char* memory, Index& known) const {
  Index position = twiddle_.bias;
  for (std::size_t a = 0; a < twiddle_.weights.size(); ++a) position += window.lower[a] * twiddle_.weights[a];
  if (std::exchange(known, position) != position) write(memory, position, scale_);
}

Index Twiddles::table_bytes() const {
  return bytes_in(frequencies_) + bytes_in(coarse_) + bytes_in(fine_) + (in_lanes_ ? memory_bytes() * width_ : 0);
}

}  // namespace brickfield::cpu
