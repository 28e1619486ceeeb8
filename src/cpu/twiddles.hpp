#pragma once

#include <memory>
#include <vector>

#include "cpu/constants.hpp"
#include "cpu/kernels.hpp"
#include "cpu/window.hpp"

namespace brickfield::cpu {

/// The factors of a pass's `Twiddle`, as a part that depends on the tile and one that does not.
class Twiddles {
 public:
  /// `rows` lists the numbers of a tile's rows, which count over the axes `across`. With `in_lanes` it lists them as
  /// they fill the lanes of slots, and the factors are slots too; otherwise they must not vary along a row.
  Twiddles(const Pass& pass, const Kernels& kernels, const std::vector<int>& across,
           const std::vector<std::int32_t>& rows, bool in_lanes);

  /// Writes the factor of each row's first element, unless `known` shows that `memory` has them already.
  void prepare(const Window& window, char* memory, Index& known) const;

  /// For a group of lanes, a slot for each element of their rows: its factor over that of the first.
  char* along_rows(Index group) const {
    return static_cast<char*>(along_rows_.get()) + group * width_ * kernels_.split.slot_bytes;
  }

  bool in_lanes() const { return in_lanes_; }
  Index memory_bytes() const { return std::ssize(frequencies_) * size_of(type_); }
  Index table_bytes() const;

 private:
  std::complex<double> root(Index exponent) const;
  /// Writes each row's factor at `position` along the other half of the axis.
  void write(char* table, Index position, double scale) const;
  template <class T>
  void write_as(char* table, Index position, double scale) const;

  const Kernels& kernels_;
  Twiddle twiddle_;
  Type type_;

  bool in_lanes_;
  double scale_;
  Index width_;
  int shift_;
  /// The tables of `Roots`, with 1 taken from the fine ones so that a product is rounded little more than once.
  std::vector<std::complex<double>> coarse_;
  std::vector<std::complex<double>> fine_;
  /// For each listed row, its index along the twiddle's axis.
  std::vector<std::int32_t> frequencies_;
  std::shared_ptr<void> along_rows_;
};

}  // namespace brickfield::cpu
