#pragma once

#include "plan/harness/places.hpp"
#include "plan/pass.hpp"
#include "support/values.hpp"

namespace brickfield::test {

/// Does what a pass means, on the whole array at once and in long double, with none of the library's arithmetic.
void interpret(const Pass& pass, Addresses sources, Addresses targets);

/// `exp(-2 pi i k / n)`.
Complex unit_root(Index k, Index n);

}  // namespace brickfield::test
