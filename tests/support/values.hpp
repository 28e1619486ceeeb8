#pragma once

#include <cmath>
#include <complex>
#include <vector>

namespace brickfield::test {

using Complex = std::complex<long double>;

/// A whole array in C order. A real one has zero imaginary parts.
using Values = std::vector<Complex>;

/// Whether two numbers are equal, down to the sign of zero, or both NaN.
inline bool same_number(long double a, long double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

enum class Direction { forward, backward };

}  // namespace brickfield::test
