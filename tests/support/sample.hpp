#pragma once

#include <vector>

#include "brickfield/kind.hpp"
#include "support/random.hpp"
#include "support/values.hpp"

namespace brickfield::test {

/// `count` Gaussian values that `type` holds exactly.
Values draw_values(Random& random, Index count, Type type);

/// A source and its unscaled transform.
struct Sample {
  Values source;
  Values expected;
};

/// A Gaussian source for one direction of an `Fft` with this input shape and type. The spectrum that a real transform
/// takes backward is not Hermitian.
Sample draw_sample(Random& random, const Indices& shape, const std::vector<int>& axes, Type type, Direction direction);

/// The same with kinds, and with the output's elements as `spectrum_type` gives them.
Sample draw_sample(Random& random, const Indices& shape, const std::vector<int>& axes, const std::vector<Kind>& kinds,
                   Type type, Type output_type, Direction direction);

}  // namespace brickfield::test
