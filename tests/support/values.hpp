#pragma once

#include <complex>
#include <vector>

namespace brickfield::test {

using Complex = std::complex<long double>;

/// A whole array in C order. A real one has zero imaginary parts.
using Values = std::vector<Complex>;

enum class Direction { forward, backward };

}  // namespace brickfield::test
