#pragma once

#include <functional>

#include "brickfield/kind.hpp"
#include "brickfield/type.hpp"
#include "support/line_dft.hpp"

namespace brickfield::test {

/// FFTW's logical size: the period of the sequence that a line of this kind stands for, and the factor of its round
/// trip. 1 for a batch.
Index logical_size(Kind kind, Index length);

/// A function that replaces a line of this length by its unscaled transform of a real kind, in long double.
/// `Method::sum` evaluates the definitions of FFTW's manual; `Method::fast` takes a DFT of the logical size.
std::function<void(Values&)> line_transform(Kind kind, Direction direction, Index length, Method method);

}  // namespace brickfield::test
