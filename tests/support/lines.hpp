#pragma once

#include <functional>

#include "brickfield/type.hpp"
#include "support/values.hpp"

namespace brickfield::test {

/// Passes each line along `axis` to `change`, and collects the first `extent` values that it leaves.
Values map_lines(const Values& values, const Indices& shape, int axis, Index extent,
                 const std::function<void(Values&)>& change);

/// `count` multiples of an array along a new axis, inserted at `axis`. The factors are powers of two, so a transform of
/// the other axes gives exactly the same multiples, and they differ between neighbours.
Values stacked(const Values& values, const Indices& shape, int axis, Index count);

}  // namespace brickfield::test
