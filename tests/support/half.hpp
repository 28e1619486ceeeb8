#pragma once

#include <cstdint>

#include "brickfield/type.hpp"

// The 16-bit formats, by arithmetic on their definitions. `type` is any of the four that are stored in them.
namespace brickfield::test {

constexpr bool is_half(Type type) { return size_of(real_of(type)) == 2; }

/// Half the distance from 1 to the next number: the largest relative error of rounding within the normal range.
double unit_roundoff(Type type);

/// The nearest number, the even one of two; infinity past the largest.
std::uint16_t to_half(long double value, Type type);

long double from_half(std::uint16_t bits, Type type);

}  // namespace brickfield::test
