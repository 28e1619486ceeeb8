#pragma once

#include <bit>
#include <cstddef>

#include "brickfield/type.hpp"

namespace brickfield::io {

enum class Scalar { boolean, i8, i16, i32, i64, u8, u16, u32, u64, f16, f32, f64 };

/// How a file stores one element: a scalar, or a real part followed by an imaginary part.
struct Element {
  Scalar scalar = Scalar::f64;
  bool complex = false;
  std::endian byte_order = std::endian::native;

  Index bytes() const;

  /// The type that SciPy would compute in: single precision for `f16` and `f32`, and double for all else.
  Type working_type() const;

  /// Converts `count` stored elements, at any alignment, to `type`, which must be complex if they are.
  void decode(const std::byte* from, Index count, Type type, void* to) const;

  friend bool operator==(const Element&, const Element&) = default;
};

}  // namespace brickfield::io
