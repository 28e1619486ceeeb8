#pragma once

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
enum class Type { f32, f64, c64, c128 };

inline constexpr Type f32 = Type::f32;
inline constexpr Type f64 = Type::f64;
inline constexpr Type c64 = Type::c64;
inline constexpr Type c128 = Type::c128;

constexpr bool is_complex(Type type) { return type == c64 || type == c128; }

/// The real type of the same precision.
constexpr Type real_of(Type type) { return type == f32 || type == c64 ? f32 : f64; }

/// The complex type of the same precision.
constexpr Type complex_of(Type type) { return real_of(type) == f32 ? c64 : c128; }

/// The bytes in one element.
constexpr Index size_of(Type type) { return Index{real_of(type) == f32 ? 4 : 8} * (is_complex(type) ? 2 : 1); }

constexpr const char* name_of(Type type) {
  if (is_complex(type)) return type == c64 ? "c64" : "c128";
  return type == f32 ? "f32" : "f64";
}

}  // namespace brickfield
