#pragma once

#include <cstddef>

#include "support/values.hpp"

namespace brickfield::test {

enum class Method {
  cheapest,  ///< Whichever of the others takes less time.
  sum,       ///< The definition.
  fast,      ///< Radix 2, inside a chirp-z convolution unless the length is a power of two.
};

/// `exp(-2 pi i k / n)`.
Complex root(std::size_t k, std::size_t n);

/// The unscaled forward DFT of one length, in long double. Every angle is reduced in integers.
class LineDft {
 public:
  LineDft(std::size_t length, Method method);

  /// Replaces the `length` values of `line` by their transform.
  void operator()(Values& line);

 private:
  void by_sum(Values& line);
  void by_radix_2(Values& line);
  void by_chirp(Values& line);

  void (LineDft::*transform_)(Values&) = nullptr;
  Values roots_;
  Values chirp_;
  Values filter_;  // The conjugate chirp's transform, bit-reversed and scaled for the way back.
  Values work_;
};

}  // namespace brickfield::test
