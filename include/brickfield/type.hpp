#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace brickfield {

/// An index, an extent or a stride, counted in elements.
using Index = std::int64_t;

/// One value for each axis, the slowest axis first.
using Indices = std::vector<Index>;

/// The most axes that a field may have.
inline constexpr int max_axes = 40;

/// The type of an element. A complex element is a real part followed by an imaginary part.
///
/// `f16` is IEEE half precision and `bf16` is bfloat16; `c32` and `bc32` are pairs of them. These four are only stored:
/// they are computed in single precision, and rounded to the nearest when a result is written.
enum class Type { f32, f64, f16, bf16, c64, c128, c32, bc32 };

inline constexpr Type f32 = Type::f32;
inline constexpr Type f64 = Type::f64;
inline constexpr Type f16 = Type::f16;
inline constexpr Type bf16 = Type::bf16;
inline constexpr Type c64 = Type::c64;
inline constexpr Type c128 = Type::c128;
inline constexpr Type c32 = Type::c32;
inline constexpr Type bc32 = Type::bc32;

constexpr bool is_complex(Type type) { return type >= c64; }

/// The real type of the same precision.
constexpr Type real_of(Type type) { return static_cast<Type>(static_cast<int>(type) % static_cast<int>(c64)); }

/// The complex type of the same precision.
constexpr Type complex_of(Type type) {
  return static_cast<Type>(static_cast<int>(real_of(type)) + static_cast<int>(c64));
}

/// The type in which elements of this one are computed.
constexpr Type computed_as(Type type) { return real_of(type) == f64 ? type : is_complex(type) ? c64 : f32; }

/// The bytes in one element.
constexpr Index size_of(Type type) {
  return Index{real_of(type) == f64 ? 8 : real_of(type) == f32 ? 4 : 2} * (is_complex(type) ? 2 : 1);
}

constexpr const char* name_of(Type type) {
  constexpr std::array names{"f32", "f64", "f16", "bf16", "c64", "c128", "c32", "bc32"};
  const auto number = static_cast<std::size_t>(type);
  return number < names.size() ? names[number] : "unknown";
}

}  // namespace brickfield
