#pragma once

#include <optional>
#include <vector>

#include "brickfield/kind.hpp"
#include "support/random.hpp"

namespace brickfield::test {

/// One to five axes with at most `max_size` elements. Extents of 1 and 2, powers of two and primes are all common.
Indices draw_shape(Random& random, Index max_size);

/// Zeros half of the time; otherwise small values of either sign, and now and then one beyond 32 bits.
Indices draw_origin(Random& random, std::size_t axes);

/// A value for `Fft::axes`: the default, or at least one of `count` axes in any order, some counted from the last.
std::optional<std::vector<int>> draw_axes(Random& random, std::size_t count);

/// What a value of `Fft::axes` stands for, without negative numbers.
std::vector<int> resolve_axes(const std::optional<std::vector<int>>& axes, std::size_t count);

/// A legal value for `Fft::kinds` on these resolved axes. About one in four is `dft`, and the rest are of any kind.
std::vector<Kind> draw_kinds(Random& random, const Indices& shape, const std::vector<int>& axes);

}  // namespace brickfield::test
