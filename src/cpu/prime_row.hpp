#pragma once

#include "cpu/complex_row.hpp"

namespace brickfield::cpu {

/// The complex transform of a contiguous row without small factors, as a convolution whose rows fill the lanes.
class PrimeRow {
 public:
  PrimeRow(const Recipe& recipe, const Kernels& kernels, Type type, bool inverse);

  /// `memory` has `memory_bytes()`. The rows may be the same memory.
  void run(const char* from, char* to, char* memory, double scale, Lookahead* ahead) const;

  Index memory_bytes() const { return line_bytes_ + convolution_.memory_bytes(); }
  Index table_bytes() const {
    return convolution_.table_bytes() * (way_back_ ? 2 : 1) + bytes_in(order_) + chirp_.bytes() + spectrum_.bytes();
  }
  Index work() const { return 2 * convolution_.work(); }

 private:
  template <class T>
  void run_rader(const char* from, char* to, char* memory, double scale, Lookahead* ahead) const;

  const Kernels& kernels_;
  Type type_;
  Index length_;
  Index padded_;
  Index line_bytes_;
  bool inverse_;
  ComplexRow convolution_;
  /// For Rader's method.
  std::vector<std::int32_t> order_;
  /// For Bluestein's.
  std::unique_ptr<ComplexRow> way_back_;
  Constants chirp_;
  Constants spectrum_;
};

}  // namespace brickfield::cpu
